#include "doxa/engine/explicit/expander.hpp"

#include <algorithm>
#include <bit>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_sightings_of_a_kind = 10;

/// As keep_distinct(), for a long list: with `slots` as a hash set, it takes linear time.
StateId* keep_distinct_of_many(StateId* begin, StateId* end, std::vector<StateId>& slots) {
  const int bits = std::bit_width(static_cast<std::size_t>(end - begin)) + 1;
  slots.assign(std::size_t{1} << bits, no_state);
  StateId* kept = begin;
  for (const StateId id : std::span(begin, end)) {
    std::size_t slot = id * 0x9e3779b97f4a7c15ULL >> (64 - bits);
    while (slots[slot] != id && slots[slot] != no_state) {
      slot = (slot + 1) & (slots.size() - 1);
    }
    *kept = id;
    kept += slots[slot] == no_state ? 1 : 0;
    slots[slot] = id;
  }
  return kept;
}

/// Moves the distinct ids of [begin, end) to its front, and returns where they end.
StateId* keep_distinct(StateId* begin, StateId* end, std::vector<StateId>& scratch) {
  if (end - begin > 48) {
    return keep_distinct_of_many(begin, end, scratch);
  }
  // One bit for each id seen rules out most repeats without a search.
  std::uint64_t seen = 0;
  StateId* kept = begin;
  for (const StateId* id = begin; id != end; ++id) {
    const std::uint64_t bit = std::uint64_t{1} << (*id % 64);
    if ((seen & bit) == 0 || std::find(begin, kept, *id) == kept) {
      *kept++ = *id;
    }
    seen |= bit;
  }
  return kept;
}

}  // namespace

void note_sighting(std::vector<Sighting>& sightings, const Hazard& hazard, StateId state) {
  std::size_t alike = 0;
  for (Sighting& known : sightings) {
    if (known.hazard.message == hazard.message) {
      known.state = std::min(known.state, state);
      return;
    }
    alike += known.hazard.kind == hazard.kind ? 1 : 0;
  }
  if (alike < most_sightings_of_a_kind) {
    sightings.push_back({hazard, state});
  }
}

Expander::Expander(const StateSpace& space, StateStore& store, Budget& budget,
                   std::size_t most_allotted)
    : StepSink(space.width(), false),
      stepper_(space.stepper()),
      store_(store),
      budget_(budget),
      most_allotted_(most_allotted),
      batch_(StateStore::batch_size * space.width()) {}

void Expander::restart() {
  set_buffer(batch_.data(), batch_.data() + batch_.size());
  claimed_ = 0;
  stored_ = 0;
  ends_.clear();
  gaps_.clear();
}

void Expander::report(const Hazard& hazard) {
  note_sighting(sightings_, hazard, source_);
  if (hazard.kind != Hazard::Kind::Warning && (gaps_.empty() || gaps_.back() != source_)) {
    gaps_.push_back(source_);
  }
}

void Expander::claim_successors() {
  for (const Word* slot = batch_.data() + claimed_ * width(); slot != next_slot();
       slot += width()) {
    parents_[claimed_++] = source_;
  }
}

void Expander::on_full() {
  budget_.check();
  if (store_.allotted() > most_allotted_) {
    throw Stopped(StopReason::States);
  }
  claim_successors();
  if (targets_.size() < stored_ + StateStore::batch_size) {
    targets_.resize(2 * (stored_ + StateStore::batch_size));
  }
  if (!store_.insert(allotment_, batch_.data(), claimed_, parents_.data(), &targets_[stored_])) {
    throw StoreFull();
  }
  stored_ += source_ == no_state ? 0 : claimed_;
  claimed_ = 0;
  set_buffer(batch_.data(), batch_.data() + batch_.size());
}

bool Expander::add_initial_states() {
  restart();
  source_ = no_state;
  stepper_->initial_states(*this);
  on_full();
  return gaps_.empty();
}

void Expander::expand(StateId begin, StateId end, bool keep_edges, Expansion& result) {
  restart();
  for (source_ = begin; source_ < end; ++source_) {
    stepper_->expand(store_[source_], *this);
    claim_successors();
    ends_.push_back(stored_ + claimed_);
  }
  on_full();
  summarise(begin, keep_edges, result);
}

void Expander::summarise(StateId begin, bool keep_edges, Expansion& result) {
  result.targets.clear();
  result.ends.clear();
  result.stops.clear();
  result.gaps = gaps_;
  std::uint64_t transitions = 0;
  StateId state = begin;
  StateId* list = targets_.data();
  std::vector<StateId> scratch;
  for (const std::size_t end : ends_) {
    StateId* distinct_end = keep_distinct(list, targets_.data() + end, scratch);
    transitions += distinct_end - list;
    const bool stops = list == distinct_end && !std::ranges::binary_search(gaps_, state);
    if (stops) {
      result.stops.push_back(state);
    }
    if (keep_edges) {
      result.targets.insert(result.targets.end(), list, distinct_end);
      if (stops) {
        result.targets.push_back(state);
      }
      result.ends.push_back(result.targets.size());
    }
    list = targets_.data() + end;
    ++state;
  }
  result.transitions = transitions;
  result.finished = true;
}

}  // namespace doxa::explicit_engine
