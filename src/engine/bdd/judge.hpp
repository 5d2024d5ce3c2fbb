#pragma once

#include <string>
#include <vector>

#include "doxa/engine/bdd/checking/labeller.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::bdd_engine {

/// Keeps a task's open properties, and answers those that a region decides.
class Judge {
 public:
  /// At once answers the properties that lie outside the engine's logic.
  Judge(const Task& task, std::string_view engine);

  /// Whether every property has been answered, here or by another engine.
  bool is_done();
  void decide_all(const Region& region);
  /// Tries only the claims that a condition on single states always holds, where one state of the
  /// machine's layers fails it. `layers` makes the region if there is such a claim.
  void decide_invariants(Machine& machine, const std::function<Region()>& layers);
  /// Answers all that are left with Unknown.
  void give_up(const Region& region, const std::string& reason);

 private:
  struct Question {
    std::size_t index = 0;
    Formula formula;
    std::vector<Formula> conjuncts;
    bool answered = false;
  };

  void decide(const Region& region, const std::vector<Question*>& questions);
  void try_to_answer(Question& question, Labeller& labeller, bool is_patient);
  std::optional<Evidence> refutation(std::span<const Formula> conjuncts, Labeller& labeller) const;
  std::string vacuity_of(const Question& question, Labeller& labeller);
  void give(Question& question, Answer answer);

  const Task& task_;
  Quests quests_;
  std::vector<Question> questions_;
};

}  // namespace doxa::bdd_engine
