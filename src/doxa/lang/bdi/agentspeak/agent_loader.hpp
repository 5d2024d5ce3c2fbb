#pragma once

#include <map>
#include <tuple>

#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {

/// Adds AgentSpeak agents to a setup, and then those that they may create. Each file is parsed once
/// for the agents that have the same settings and classes.
class AgentLoader {
 public:
  AgentLoader(const LoadRequest& request, Setup& setup, ParseSettings settings)
      : request_(request), setup_(setup), settings_(std::move(settings)) {}

  /// For one more agent, which has no options and no classes.
  std::shared_ptr<const Program> program_in(const Source& source) { return program_in(source, {}); }
  /// For all the copies of that agent.
  std::shared_ptr<const Program> program_of(const AgentEntry& entry);
  /// Call it when all others have been added. Returns the classes of those that have any.
  std::map<std::string, AgentEntry> add_unborn();

 private:
  std::shared_ptr<const Program> program_in(const Source& source, const AgentEntry& entry);
  AgentEntry classes_of(const Creation& creation, const Program& parent);
  std::shared_ptr<const Program> program_of(const Creation& creation,
                                            const std::shared_ptr<const Program>& parent);
  void add_slot(const std::string& name, const std::shared_ptr<const Program>& program,
                const Location& location);
  void add_needed_slots(const std::shared_ptr<Program>& parent);

  const LoadRequest& request_;
  Setup& setup_;
  ParseSettings settings_;
  std::map<std::tuple<std::string, Settings, std::string>, std::shared_ptr<Program>> by_file_;
  std::map<const Program*, AgentEntry> classes_;
  std::vector<std::shared_ptr<Program>> in_order_;
  std::map<const Program*, std::size_t> users_;
  std::map<std::string, const Program*> unborn_;
};

}  // namespace doxa::bdi::agentspeak
