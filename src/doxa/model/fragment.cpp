#include "doxa/model/fragment.hpp"

#include "doxa/model/relational.hpp"

namespace doxa {
namespace {

std::string objection_to(const Formula& formula, const StateSpace& space, std::string_view engine) {
  if (formula.contains(Op::ForEvery) || formula.contains(Op::ForSome) ||
      formula.contains(Op::Measure)) {
    return "the " + std::string(engine) +
           " engine checks neither probabilities nor first-order quantifiers";
  }
  if (formula.contains_knowledge() && !space.traits().has_views) {
    return "this model does not say what its agents see, so knowledge has no meaning in it";
  }
  if (formula.contains_knowledge() && relational_view(space) != nullptr) {
    return "only the first-order engine checks the knowledge of agents that come and go";
  }
  if (formula.contains(Op::CanForce) && !space.traits().is_game) {
    return "the agents of this model do not choose moves together, so strategies have no meaning";
  }
  return {};
}

}  // namespace

bool accept_or_decline(const Task& task, std::size_t property, std::string_view engine) {
  std::vector<Formula> parts = task.fairness;
  parts.push_back(task.properties[property].formula);
  const std::string objection =
      objection_to(Formula::make(Op::And, parts), task.model.space(), engine);
  if (!objection.empty()) {
    task.observer.answer(property, {.reason = {Reason::Kind::Unsupported, objection}});
  }
  return objection.empty();
}

}  // namespace doxa
