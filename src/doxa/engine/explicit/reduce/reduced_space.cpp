#include "doxa/engine/explicit/reduce/reduced_space.hpp"

#include <algorithm>
#include <ranges>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/reduce/state_relay.hpp"

namespace doxa::explicit_engine {
namespace {

/// Merged steps may go round a cycle.
constexpr std::size_t most_merged_steps = 64;

}  // namespace

ReducedSpace::ReducedSpace(const StateSpace& model, const Partitioned& partitioned,
                           Reduction reduction)
    : model_(model),
      partitioned_(partitioned),
      reduction_(std::move(reduction)),
      width_(model.width() + DutyRoster(reduction_, model.agents().size()).width()) {
  if (const auto* hiding = dynamic_cast<const HidingSpace*>(&model)) {
    subsumption_ = std::make_unique<Subsumption>(*hiding);
  }
}

std::unique_ptr<Stepper> ReducedSpace::stepper() const {
  return std::make_unique<ReducedStepper>(*this);
}

ReducedStepper::ReducedStepper(const ReducedSpace& space)
    : Stepper(space.width()),
      space_(space),
      groups_(space.partitioned().group_stepper(space.reduction().observed)),
      model_(groups_->stepper()),
      agents_(space.agents().size()),
      stubborn_(space.partitioned(), *groups_, space.reduction()),
      canonizer_(*groups_, space.reduction().classes, agents_),
      roster_(space.reduction(), agents_),
      steps_(model_.width(), false),
      roster_before_(roster_.width()),
      next_(space.width()) {}

void ReducedStepper::write_renamed(Word* state, Trail* trail) {
  const Word* roster = next_.data() + model_.width();
  const Permutation* renaming = space_.reduction().classes.empty()
                                    ? nullptr
                                    : &canonizer_.order(next_.data(), roster_.marks(roster));
  if (trail != nullptr) {
    trail->renaming = renaming == nullptr ? indices_below<AgentId>(agents_) : *renaming;
  }
  if (renaming == nullptr || canonizer_.is_identity()) {
    std::ranges::copy(next_, state);
  } else {
    groups_->rename(next_.data(), *renaming, state);
    roster_.rename(roster, *renaming, state + model_.width());
  }
}

void ReducedStepper::reduce_initial(const Word* initial, Word* state, Trail* trail) {
  std::copy_n(initial, model_.width(), next_.begin());
  groups_->forget(next_.data());
  roster_.begin(next_.data(), model_, next_.data() + model_.width());
  write_renamed(state, trail);
}

void ReducedStepper::initial_states(StepSink& sink) {
  State buffer(model_.width());
  StateRelay relay(buffer, sink,
                   [&](const Word* initial, Word* state) { reduce_initial(initial, state); });
  model_.initial_states(relay);
  relay.flush();
}

/// `next_` has the successor by a step of `group`, and the roster from before.
void ReducedStepper::follow(GroupId group, Trail* trail) {
  std::size_t merged = 0;
  for (std::optional<GroupId> mover = group; mover;
       mover = merged++ < most_merged_steps ? stubborn_.merge_step(next_.data(), *mover)
                                            : std::nullopt) {
    groups_->forget(next_.data());
    roster_.note_step(*mover, next_.data(), model_, next_.data() + model_.width());
    if (trail != nullptr) {
      trail->steps.push_back({*mover, State(next_.data(), next_.data() + model_.width())});
    }
  }
}

template <typename Take>
void ReducedStepper::list_successors(const Word* state, StepSink& sink, Trail* trail,
                                     const Take& take) {
  const std::span<const GroupId> chosen = stubborn_.choose(state);
  movers_.assign(chosen.begin(), chosen.end());
  if (movers_.empty()) {
    model_.expand(state, sink);  // For what it has to say of the state itself.
  }
  const Word* roster = state + model_.width();
  std::copy_n(roster, roster_.width(), roster_before_.begin());
  if (roster_.width() > 0 && roster_.is_complete(roster)) {
    roster_.begin(state, model_, roster_before_.data());
  }
  if (movers_.size() > 2 && !space_.reduction().classes.empty()) {
    // From the last, since each twin relies on the agent before it.
    for (const auto& twin : std::views::reverse(canonizer_.twins(state, roster_.marks(roster)))) {
      const std::optional<GroupId> own = space_.partitioned().group_of(twin.second);
      const std::optional<GroupId> earlier = space_.partitioned().group_of(twin.first);
      if (own && earlier && std::ranges::binary_search(movers_, *earlier)) {
        std::erase(movers_, *own);
      }
    }
  }
  for (const GroupId group : movers_) {
    steps_.clear();
    groups_->expand_group(state, group, steps_);
    for (const Hazard& hazard : steps_.hazards()) {
      sink.report(hazard);
    }
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      std::ranges::copy(roster_before_, std::copy_n(steps_[i], model_.width(), next_.begin()));
      follow(group, trail);
      if (!take()) {
        return;
      }
    }
  }
}

// It puts all its steps off, so on a cycle it needs a sticky site like any other.
bool ReducedStepper::is_covered(const Word* state) {
  const std::unordered_set<std::uint64_t>& sticky = space_.reduction().sticky_sites;
  return space_.subsumption() != nullptr && space_.subsumption()->cover_of(state, next_.data()) &&
         (sticky.empty() || !sticky.contains(site_of(state)));
}

void ReducedStepper::expand(const Word* state, StepSink& sink) {
  if (is_covered(state)) {
    std::ranges::copy(next_, sink.add());
    return;
  }
  sink.keep_alive();  // One step can stand for very many of the model's.
  list_successors(state, sink, nullptr, [&] {
    write_renamed(sink.add(), nullptr);
    return true;
  });
}

std::optional<ReducedStepper::Trail> ReducedStepper::trail_of(const State& from, const State& to) {
  Trail trail;
  State reached(width());
  StepList hazards(width(), false);
  list_successors(from.data(), hazards, &trail, [&] {
    write_renamed(reached.data(), &trail);
    if (reached != to) {
      trail.steps.clear();
    }
    return trail.steps.empty();
  });
  return trail.steps.empty() ? std::nullopt : std::optional(std::move(trail));
}

Truth ReducedStepper::evaluate(const Word* state, AtomId atom) {
  if (atom == ReducedSpace::puts_off) {
    if (is_covered(state)) {
      return Truth::True;
    }
    stubborn_.choose(state);
    return truth_of(stubborn_.is_proper());
  }
  return atom == ReducedSpace::duties_met ? truth_of(roster_.is_complete(state + model_.width()))
                                          : model_.evaluate(state, atom);
}

std::uint64_t ReducedStepper::site_of(const Word* state) {
  const std::span<const GroupId> chosen = stubborn_.choose(state);
  return chosen.empty() ? 0 : groups_->footprint(state, chosen.front()).site;
}

}  // namespace doxa::explicit_engine
