#include "doxa/engine/bdd/exploration.hpp"

#include <algorithm>

#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {

std::uint64_t patience_for_evidence() {
  constexpr std::uint64_t least = 1 << 22;
  return least + work_done();
}

// Saturation is usually far ahead where steps are local, but it has nothing to show until it ends.
// So in each round, of growing length, the layers get a small share of the work too.
std::optional<Region> Exploration::explore(const std::function<bool(std::uint64_t)>& is_enough) {
  const bool saturates = machine_.steps().is_local();
  for (std::uint64_t work = machine_.symbols().tuning().first_round_work;; work *= 4) {
    Bdd reachable;
    const auto saturate = [&] {
      task_.observer.progress({"saturating"});
      reachable = machine_.steps().closure(machine_.initial(), Bdd::all(), Direction::Forward);
    };
    if (saturates && finishes_within(work, saturate)) {
      return whole(reachable);
    }

    bool is_whole = false;
    const std::uint64_t end = work_done() + (saturates ? work / 8 : work);
    const auto add_layers = [&] {
      while (!is_whole && work_done() < end) {
        task_.observer.progress({"depth " + std::to_string(machine_.depth())});
        is_whole = !machine_.add_layer();
      }
    };
    if (saturates) {
      finishes_within(work / 8, add_layers);
    } else {
      add_layers();
    }
    if (is_whole) {
      return whole(machine_.layered());
    }
    if (is_enough(work / 8)) {
      return std::nullopt;
    }
  }
}

Region Exploration::whole(const Bdd& reachable) {
  machine_.set_reachable(reachable);
  return {machine_, reachable, faulty_among(reachable)};
}

Region Exploration::layers() {
  const Bdd& known = machine_.layered();
  if (machine_.next_layer().empty()) {
    return whole(known);
  }
  const Bdd leaving = machine_.steps().step(machine_.next_layer(), Direction::Backward);
  return {machine_, known, (machine_.last_layer() & leaving) | faulty_among(known)};
}

Bdd Exploration::states_with(const Transition& transition, const GuardedHazard& hazard,
                             const Bdd& among) {
  return where_possible(machine_.symbols(), hazard.condition, transition.inputs, transition.inputs,
                        among);
}

Bdd Exploration::faulty_among(const Bdd& states) {
  Bdd faulty;
  for (const Transition& transition : machine_.system().transitions) {
    for (const GuardedHazard& guarded : transition.hazards) {
      const Hazard& hazard = guarded.hazard;
      if (!hazard.hides_steps()) {
        continue;
      }
      const Bdd found = states_with(transition, guarded, states);
      faulty |= found;
      if (!found.empty() && !gap_) {
        gap_ = Reason::hazard(hazard);
      }
    }
  }
  return faulty;
}

void Exploration::report(Remark remark, const Bdd& states) {
  if (states.empty()) {
    return;
  }
  const auto add_path = [&] { remark.path = machine_.path_of(machine_.walk_to(states)); };
  if (!finishes_within(patience_for_evidence(), add_path)) {
    pathless_.push_back({remark, states});
  }
  // Not before: a better order may restart the engine while the path is sought.
  reported_.insert(remark.diagnostic.subject);
  task_.observer.remark(std::move(remark));
}

void Exploration::remark_on(const Region& region) {
  for (const Transition& transition : machine_.system().transitions) {
    for (const GuardedHazard& guarded : transition.hazards) {
      const bool is_warning = !guarded.hazard.hides_steps();
      if (!reported_.contains(guarded.hazard.message) && (is_warning || gap_)) {
        report(hazard_remark(guarded.hazard, {}), states_with(transition, guarded, region.known()));
      }
    }
  }
  Remark deadlock = deadlock_remark({});
  if (machine_.system().traits.warn_of_stops && !reported_.contains(deadlock.diagnostic.subject)) {
    report(std::move(deadlock), region.stops());
  }
}

void Exploration::finish() {
  for (Occurrence& occurrence : std::exchange(pathless_, {})) {
    const auto add_path = [&] {
      occurrence.remark.path = machine_.path_of(machine_.walk_to(occurrence.states));
    };
    if (finishes_within(4 * patience_for_evidence(), add_path)) {
      task_.observer.remark(std::move(occurrence.remark));
    }
  }
}

Census Exploration::census(const Region& region, bool with_transitions) {
  const std::vector<Var>& bits = machine_.symbols().state_bits();
  Census census{.complete = !gap_,
                .reason = gap_,
                .states = count_solutions(region.known(), bits),
                .deadlocks = count_solutions(region.stops(), bits)};
  if (with_transitions) {
    std::vector<Var> pairs = bits;
    for (const Var bit : bits) {
      pairs.push_back(bit + 1);
    }
    census.transitions =
        count_solutions(machine_.steps().pairs_from(region.known(), cube_of(bits)), pairs);
  }
  return census;
}

}  // namespace doxa::bdd_engine
