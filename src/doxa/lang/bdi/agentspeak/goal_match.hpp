#pragma once

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

/// Which goals an internal action is about. Jason binds its pattern to the first goal that it
/// meets, so that it then fits only those like that one, until reset(). Up to the first reset, that
/// also binds the variables of the plan that calls it.
class Cycle::GoalMatch {
 public:
  /// For the goals whose conditions hold.
  explicit GoalMatch(Cycle& cycle) : cycle_(cycle) {}
  /// `caller` has the pattern as the first argument of its call, if it is given.
  GoalMatch(Cycle& cycle, Term trigger, IntendedMeans* caller)
      : cycle_(cycle), original_(trigger), trigger_(trigger), caller_(caller) {}

  bool fits(Term trigger);
  bool fits(const IntendedMeans& means);
  bool is_in(const Intention& intention);
  /// The same, but nothing is bound, and no condition is tested.
  bool may_be_in(const Intention* intention) const;
  bool may_fit(const Event& event) const;
  void reset();
  Term trigger() const { return trigger_; }

  bool fails = false;         ///< The goals are to fail, and not to succeed.
  std::vector<Term> details;  ///< For those failures.
  bool has_met_condition = false;

 private:
  Cycle& cycle_;
  Term original_ = no_term;
  Term trigger_ = no_term;
  IntendedMeans* caller_ = nullptr;
};

}  // namespace doxa::bdi::agentspeak
