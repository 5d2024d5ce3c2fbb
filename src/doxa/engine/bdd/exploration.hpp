#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "doxa/engine/bdd/checking/region.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::bdd_engine {

/// Explores a machine, and reports its hazards, deadlocks and counts.
class Exploration {
 public:
  /// `reported` has the messages that need no further remark.
  Exploration(Machine& machine, const Task& task, std::set<std::string>& reported)
      : machine_(machine), task_(task), reported_(reported) {}

  /// All the reachable states. If that takes long, `is_enough` is now and then told what work it
  /// may spend on the machine's layers; once it returns true, nothing is returned.
  std::optional<Region> explore(const std::function<bool(std::uint64_t work)>& is_enough);
  /// The machine's layers so far.
  Region layers();

  /// Reports each hazard and deadlock once. A path that is long in coming waits for finish().
  void remark_on(const Region& region);
  void finish();
  /// For a region that holds all the reachable states.
  Census census(const Region& region, bool with_transitions);
  /// Why nothing is known beyond some states, if a hazard is the cause.
  const Reason& gap() const { return gap_; }

 private:
  struct Occurrence {
    Remark remark;
    Bdd states;
  };

  Region whole(const Bdd& reachable);
  Bdd states_with(const Transition& transition, const GuardedHazard& hazard, const Bdd& among);
  Bdd faulty_among(const Bdd& states);
  void report(Remark remark, const Bdd& states);

  Machine& machine_;
  const Task& task_;
  std::set<std::string>& reported_;
  Reason gap_;
  std::vector<Occurrence> pathless_;
};

/// What is worth spending on an explanation before the other answers have been given.
std::uint64_t patience_for_evidence();

}  // namespace doxa::bdd_engine
