// The fixpoints of Alur, Henzinger and Kupferman (2002). Under fairness only the fair outcomes of a
// strategy count, so the opponents must also keep the run fair.

#include "doxa/engine/bdd/checking/game.hpp"

namespace doxa::bdd_engine {

Game::Game(const Region& region, const std::vector<AgentId>& coalition, Bound bound)
    : region_(region), moves_(region.machine().moves_of(coalition)), bound_(bound) {}

Bdd Game::moves_avoiding(const Bdd& states, const Bdd& from) const {
  return (moves_.allowed - moves_.outcomes.step(states, Direction::Backward)) & from;
}

Bdd Game::cannot_avoid(const Bdd& states, const Bdd& from) const {
  const Bdd risky = moves_.outcomes.step(states, Direction::Backward);
  Bdd trapped = from - and_exists(moves_.allowed - risky, from, moves_.input_bits);
  if (region_.stops_repeat()) {
    trapped = if_then_else(region_.stops(), states & from, trapped);
  }
  return bound_ == Bound::Sure ? trapped - region_.open() : trapped | (region_.open() & from);
}

/// From where the opponents can force a run along `way` into `goal`.
Bdd Game::attractor(const Bdd& way, Bdd goal) const {
  while (true) {
    const Bdd more = cannot_avoid(goal, way - goal);
    if (more.empty()) {
      return goal;
    }
    goal |= more;
  }
}

/// From where they can keep a run in `way` for ever, or until it comes to `lost`.
Bdd Game::trap(Bdd way, const Bdd& lost, std::vector<Stage>* stages) const {
  while (true) {
    const Bdd held = (way & lost) | cannot_avoid(way, way - lost);
    if (held == way) {
      return way;
    }
    if (stages != nullptr) {
      stages->push_back({way - held, way});
    }
    way = held;
  }
}

/// The same, with a run that must also be fair.
Bdd Game::fair_trap(Bdd way, const Bdd& lost, const std::vector<Bdd>& fairness,
                    std::vector<Stage>* stages) const {
  for (Bdd before; way != before;) {
    before = way;
    for (const Bdd& condition : fairness) {
      const Bdd driven = attractor(way, way & (condition | lost));
      const Bdd held = (way & lost) | cannot_avoid(driven, way - lost);
      if (stages != nullptr && held != way) {
        stages->push_back({way - held, driven});
      }
      way = held;
    }
  }
  return way;
}

Bdd Game::thwarted(const Objective& objective, std::vector<Stage>* stages) const {
  const auto one_stage = [&](const Bdd& lost, const Bdd& avoided) {
    if (stages != nullptr) {
      stages->push_back({objective.existing - lost, avoided});
    }
    return lost;
  };
  if (objective.op == Op::Globally) {
    const Bdd lost = attractor(objective.existing, objective.missed);
    return one_stage(lost, lost);
  }
  const bool fair = !objective.fairness.empty();
  const bool is_next = objective.op == Op::Next;
  Bdd missed = objective.missed;
  if (fair) {
    missed &= fair_trap(objective.existing, {}, objective.fairness, is_next ? nullptr : stages);
  }
  if (is_next) {
    return one_stage(cannot_avoid(missed, region_.known()), missed);
  }
  return fair ? fair_trap(missed, objective.strayed, objective.fairness, stages)
              : trap(missed, objective.strayed, stages);
}

}  // namespace doxa::bdd_engine
