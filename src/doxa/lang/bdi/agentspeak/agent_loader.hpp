#pragma once

#include <map>

#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::agentspeak {

/// Adds AgentSpeak agents to a setup, and then those that they may create. Each file is read once.
class AgentLoader {
 public:
  AgentLoader(const LoadRequest& request, Setup& setup, ParseSettings settings)
      : request_(request), setup_(setup), settings_(std::move(settings)) {}

  /// `agents` is how many more are to run it.
  std::shared_ptr<const Program> program_in(const Source& source, std::size_t agents = 1);
  std::shared_ptr<const Program> program_in(const std::string& file, const Location& named_at,
                                            std::size_t agents = 1);
  /// Call it when all others have been added.
  void add_unborn();

 private:
  const LoadRequest& request_;
  Setup& setup_;
  ParseSettings settings_;
  std::map<std::string, std::shared_ptr<Program>> by_file_;
  std::vector<std::shared_ptr<Program>> in_order_;
  std::map<const Program*, std::size_t> users_;
};

}  // namespace doxa::bdi::agentspeak
