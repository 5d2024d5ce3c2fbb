#include "doxa/engine/bdd/checking/knowledge.hpp"

#include <algorithm>

namespace doxa::bdd_engine {

Indistinguishability::Indistinguishability(Machine& machine, const Formula& formula)
    : machine_(machine), transitive_(formula.op() == Op::CommonKnows) {
  if (formula.op() == Op::DistributedKnows) {
    views_.push_back({formula.agents(), machine.hidden_from_all(formula.agents())});
    hidden_from_some_ = views_.front().hidden;
    return;
  }
  for (const AgentId agent : formula.agents()) {
    views_.push_back({{agent}, machine.hidden_from_all({agent})});
  }
  hidden_from_some_ = machine.hidden_from_some(formula.agents());
}

Bdd Indistinguishability::surroundings(const Bdd& states) const {
  return exists(states, hidden_from_some_);
}

Bdd Indistinguishability::doubt(const Bdd& existing, const Bdd& truth, const Bdd& care) const {
  if (views_.size() == 1) {
    return and_exists(existing, !truth, views_.front().hidden);
  }
  // Chaining: for common knowledge, each agent already starts from what the others have found.
  Bdd against = existing - truth;
  Bdd undoubted = care;
  std::vector<Bdd> seen_by(views_.size());
  for (std::size_t i = 0, idle = 0; idle < views_.size() && !undoubted.empty();
       i = (i + 1) % views_.size()) {
    if (std::exchange(seen_by[i], against) == against) {
      ++idle;
      continue;
    }
    idle = 0;
    const Bdd alike = exists(against, views_[i].hidden);
    undoubted -= alike;
    if (transitive_) {
      seen_by[i] = against = existing & alike;
    }
  }
  return care - undoubted;
}

std::vector<Indistinguishability::Hop> Indistinguishability::chain(const Bdd& state,
                                                                   const Bdd& targets,
                                                                   const Bdd& existing) const {
  std::vector<Bdd> rings{state};
  while (!rings.back().meets(targets)) {
    Bdd wider;
    for (std::size_t i = 0; i < views_.size() && !wider.meets(targets); ++i) {
      wider |= existing & exists(rings.back(), views_[i].hidden);
    }
    if (wider == rings.back()) {
      throw InternalError("no indistinguishable state was found for a failure of knowledge");
    }
    rings.push_back(wider);
  }

  // The last hop ends in a state as near to the start as any, so that its path is short.
  std::vector<Hop> hops;
  Bdd at = machine_.walk_to(rings.back() & targets).back();
  for (rings.pop_back(); !rings.empty(); rings.pop_back()) {
    const auto view = std::ranges::find_if(views_, [&](const View& candidate) {
      return exists(at, candidate.hidden).meets(rings.back());
    });
    hops.push_back({at, view->agents});
    at = machine_.symbols().pick(exists(at, view->hidden) & rings.back());
  }
  std::ranges::reverse(hops);
  return hops;
}

}  // namespace doxa::bdd_engine
