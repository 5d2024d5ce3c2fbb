#pragma once

#include "doxa/lang/bdi/agent_checks.hpp"
#include "doxa/lang/bdi/system/multi_agent_system.hpp"

namespace doxa::bdi {

/// The built-in checks of a system of agents.
class SystemChecks final : public Surroundings {
 public:
  explicit SystemChecks(const MultiAgentSystem& mas);

  /// None unless the language of each agent has them.
  std::vector<Check> offered() const;
  std::unique_ptr<Inspector> inspector() const;
  // As in CheckSource.
  std::string timing_flag() const;
  std::vector<std::string> ways_to_shrink() const;

  const AgentChecks& of(AgentId agent) const { return *agents_[agent]; }
  /// The first process that runs the same program.
  Word first_like(Word process) const {
    return process < first_like_.size() ? first_like_[process] : process;
  }

  bool takes(Term receiver, Term force, Term content) const override;
  Location plan_at(Term site) const override;
  bool implements(Term action, const Context& context) const override;

 private:
  bool has_scope(Scope::Kind kind) const;

  const MultiAgentSystem& mas_;
  std::vector<std::shared_ptr<const AgentChecks>> agents_;
  std::vector<Word> first_like_;
};

}  // namespace doxa::bdi
