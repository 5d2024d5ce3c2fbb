#pragma once

#include <optional>

#include "doxa/engine/prob/acyclic.hpp"
#include "doxa/engine/prob/product.hpp"
#include "doxa/engine/prob/structure.hpp"
#include "doxa/engine/prob/workshop.hpp"

namespace doxa::prob_engine {

/// Answers the measures of one path formula, which share its product. Unless strategies are wanted
/// it calls no stepper once it is made, so that it can work on a thread of its own.
class Measurer {
 public:
  Measurer(const Aim& aim, const Workshop& workshop, explicit_engine::Labeller& labeller)
      : aim_(aim), workshop_(workshop), watcher_(aim.reached, labeller, workshop.task.budget) {}

  Answer answer(const Measure& measure);

 private:
  /// Nothing unless the model is acyclic, and one pass over it settles the measure.
  std::optional<Answer> answer_in_one_pass(const Measure& measure);

  Aim aim_;
  const Workshop& workshop_;
  Watcher watcher_;
  std::optional<Extremes> extremes_;
  std::optional<Product> product_;
  std::optional<Components> components_;
};

/// Whether from every state some way of choosing is fair with probability 1.
bool can_always_be_fair(const Workshop& workshop);

}  // namespace doxa::prob_engine
