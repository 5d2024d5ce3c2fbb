#pragma once

#include <vector>

#include "doxa/engine/bdd/checking/labeller.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::bdd_engine {

/// Keeps a task's open properties, and answers those that a region decides.
class Checker {
 public:
  /// At once answers the properties that lie outside the engine's logic.
  Checker(const Task& task, std::string_view engine);

  /// Whether every property has been answered, here or by another engine.
  bool is_done();
  void decide(const Region& region);
  /// The same, but no property may hold up the others: together they get about `work`. Invariants
  /// cost one pass over the region, and are always tried.
  void decide_cheaply(const Region& region, std::uint64_t work);
  /// Answers all that are left with Unknown.
  void give_up(const Region& region, const Reason& reason);

 private:
  struct Question {
    std::size_t index = 0;
    Formula formula;
    std::vector<Formula> conjuncts;
    bool answered = false;
  };

  void try_to_answer(Question& question, Labeller& labeller, bool is_patient);
  std::optional<Evidence> refutation(std::span<const Formula> conjuncts, Labeller& labeller) const;
  std::vector<std::size_t> idle_triggers_of(const Question& question, Labeller& labeller) const;
  void give(Question& question, Answer answer);

  const Task& task_;
  PathAutomata automata_;
  std::vector<Question> questions_;
};

}  // namespace doxa::bdd_engine
