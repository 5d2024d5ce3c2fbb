#pragma once

#include <optional>

#include "doxa/engine/prob/context.hpp"
#include "doxa/engine/prob/mdp/product.hpp"
#include "doxa/engine/prob/solving/acyclic.hpp"
#include "doxa/engine/prob/solving/structure.hpp"

namespace doxa::prob_engine {

/// Answers the measures of one path formula, which share its product. Unless strategies are wanted
/// it calls no stepper once it is made, so that it can work on a thread of its own.
class Measurer {
 public:
  Measurer(const Aim& aim, const Context& context, explicit_engine::Labeller& labeller)
      : aim_(aim), context_(context), monitor_(aim.reached, labeller, context.task.budget) {}

  Answer answer(const Measure& measure);

 private:
  /// Nothing unless the model is acyclic, and one pass over it settles the measure.
  std::optional<Answer> answer_in_one_pass(const Measure& measure);

  Aim aim_;
  const Context& context_;
  Monitor monitor_;
  std::optional<Extremes> extremes_;
  std::optional<Product> product_;
  std::optional<Components> components_;
};

/// Whether from every state some way of choosing is fair with probability 1.
bool can_always_be_fair(const Context& context);

/// True if the formula is `Pmax>0 [p U q]` over plain facts, and a few random runs find the one
/// that this needs. False proves nothing. It reads the compact form.
bool is_witnessed(const Formula& formula, const Context& context);

}  // namespace doxa::prob_engine
