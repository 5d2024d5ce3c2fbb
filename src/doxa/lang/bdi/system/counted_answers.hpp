#pragma once

#include <atomic>
#include <map>
#include <vector>

#include "doxa/lang/bdi/system/dependencies.hpp"

namespace doxa::bdi {

/// Numbers the senders of the letters that are only counted. Threads may share it.
class CountedAnswers {
 public:
  /// `watched` has the beliefs that formulas ask of any agent.
  CountedAnswers(const MultiAgentSystem& mas, const Dependencies& dependencies, Watched watched);

  bool has_counters() const { return has_counters_; }
  bool is_counter(AgentId agent) const { return is_counter_[agent]; }
  /// Whether the letter from this sender is one that its receiver only counts.
  bool is_answer(AgentId sender, AgentId receiver, Term letter) const;
  /// With a sender that no letter or belief of the configuration has for this content.
  Term numbered(Term letter, const Configuration& receiver) const;
  bool holds_any(const Configuration& config) const {
    return has_number(config.local) || has_number(config.mailbox);
  }
  /// The configuration with the names that its numbers stand for.
  Configuration named(Configuration config, const std::map<Term, Term>& names) const;

  /// Cleared for good once two answers may have had one sender.
  mutable std::atomic<bool> are_trusted = true;

 private:
  bool has_number(Term term) const;
  bool holds(Term term, Term number) const;
  Term named(Term term, const std::map<Term, Term>& names) const;

  const MultiAgentSystem& mas_;
  const Dependencies& dependencies_;
  Watched watched_;
  Term functor_;
  std::vector<bool> is_counter_;
  bool has_counters_ = false;
  LazyNumbers<std::uint8_t> has_number_;
};

}  // namespace doxa::bdi
