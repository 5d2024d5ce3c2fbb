#include "doxa/engine/distributed/query.hpp"

#include <fmt/core.h>

#include "doxa/logic/invariant.hpp"

namespace doxa::distributed_engine {
namespace {

std::optional<Query> query_for(std::size_t property, const Formula& formula, bool stops_repeat) {
  if (std::optional<Formula> invariant = invariant_of(formula, stops_repeat)) {
    return Query{property, std::move(invariant)};
  }
  if (formula == unary(Op::AG, unary(Op::EX, Formula::constant(true)))) {
    return Query{property, stops_repeat ? std::optional(Formula::constant(true)) : std::nullopt};
  }
  Formula reachability = formula;
  if (formula.op() == Op::Exists && formula.operand().op() == Op::Finally && stops_repeat) {
    reachability = unary(Op::EF, formula.operand().operand());
  }
  if (std::optional<Formula> invariant = invariant_of(negation(reachability), stops_repeat)) {
    return Query{property, std::move(invariant), true};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Query> queries_of(const Task& task) {
  std::vector<Query> queries;
  for (std::size_t index = 0; index < task.properties.size(); ++index) {
    const Property& property = task.properties[index];
    const std::optional<Query> query =
        query_for(index, property.formula, task.model.space().traits().stops_repeat);
    if (query && task.fairness.empty()) {
      queries.push_back(*query);
    } else {
      const std::string reason = fmt::format(
          "'{}' cannot be checked under mpirun, which takes invariants, reachability and freedom "
          "from deadlock, all without fairness",
          property.name);
      task.observer.answer(index, {.reason = {Reason::Kind::Unsupported, reason}});
    }
  }
  return queries;
}

}  // namespace doxa::distributed_engine
