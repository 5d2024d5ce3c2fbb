#include "doxa/model/fragment.hpp"

#include <algorithm>

#include "doxa/model/relational.hpp"

namespace doxa {

std::string objection_to_property(const Task& task, std::size_t property, std::string_view engine) {
  const auto uses = [&](std::initializer_list<Op> ops) {
    const auto has_one = [&](const Formula& formula) {
      return std::ranges::any_of(ops, [&](Op op) { return formula.contains(op); });
    };
    return has_one(task.properties[property].formula) ||
           std::ranges::any_of(task.fairness, has_one);
  };
  const StateSpace::Traits traits = task.model.space().traits();
  if (uses({Op::ForEvery, Op::ForSome, Op::Measure})) {
    return "the " + std::string(engine) +
           " engine checks neither probabilities nor first-order quantifiers";
  }
  if (!traits.has_views &&
      uses({Op::Knows, Op::EveryoneKnows, Op::DistributedKnows, Op::CommonKnows})) {
    return "this model does not say what its agents see, so knowledge has no meaning in it";
  }
  if (relational_view(task.model.space()) != nullptr &&
      uses({Op::Knows, Op::EveryoneKnows, Op::DistributedKnows, Op::CommonKnows})) {
    return "only the first-order engine checks the knowledge of agents that come and go";
  }
  if (!traits.is_game && uses({Op::CanForce})) {
    return "the agents of this model do not choose moves together, so strategies have no meaning";
  }
  return {};
}

}  // namespace doxa
