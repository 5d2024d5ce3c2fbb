#include "doxa/engine/explicit/search/expander.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_occurrences_of_a_kind = 10;
constexpr std::size_t words_in_a_batch = 4096;

}  // namespace

void note_occurrence(std::vector<Occurrence>& occurrences, const Hazard& hazard, StateId state) {
  std::size_t alike = 0;
  for (Occurrence& known : occurrences) {
    if (known.hazard.message == hazard.message) {
      known.state = std::min(known.state, state);
      return;
    }
    alike += known.hazard.kind == hazard.kind && known.hazard.mishap == hazard.mishap ? 1 : 0;
  }
  if (alike < most_occurrences_of_a_kind) {
    occurrences.push_back({hazard, state});
  }
}

Expander::Expander(const StateSpace& space, StateStore& store, Budget& budget,
                   std::size_t most_allotted)
    : StepSink(space.width(), false),
      stepper_(space.stepper()),
      bulk_(BulkStepper::of(*stepper_)),
      store_(store),
      budget_(budget),
      most_allotted_(most_allotted),
      batch_(std::max(words_in_a_batch / width(), StateStore::batch_size) * width()) {}

void Expander::restart() {
  set_buffer(batch_.data(), batch_.data() + batch_.size());
  claimed_ = 0;
  stored_ = 0;
  make_room(batch_.size() / width());
  longest_list_ = 0;
  gaps_.clear();
}

void Expander::report(const Hazard& hazard) {
  note_occurrence(occurrences_, hazard, source_);
  if (hazard.hides_steps() && (gaps_.empty() || gaps_.back() != source_)) {
    gaps_.push_back(source_);
  }
}

void Expander::claim_successors() {
  StateId* sources = sources_.data() + stored_;
  for (const Word* slot = batch_.data() + claimed_ * width(); slot != next_slot();
       slot += width()) {
    sources[claimed_++] = source_;
  }
}

void Expander::make_room(std::size_t successors) {
  if (sources_.size() < stored_ + successors) {
    targets_.resize(2 * (stored_ + successors));
    sources_.resize(targets_.size());
  }
}

void Expander::store(const Word* successors, std::size_t count) {
  budget_.check();
  if (store_.allotted() > most_allotted_) {
    throw Stopped(StopReason::States);
  }
  if (!store_.insert(allotment_, successors, count, &sources_[stored_], &targets_[stored_])) {
    throw StoreFull();
  }
  stored_ += source_ == no_state ? 0 : count;
}

void Expander::on_full() {
  claim_successors();
  store(batch_.data(), std::exchange(claimed_, 0));
  make_room(batch_.size() / width());
  set_buffer(batch_.data(), batch_.data() + batch_.size());
}

bool Expander::add_initial_states() {
  restart();
  source_ = no_state;
  stepper_->initial_states(*this);
  on_full();
  return gaps_.empty();
}

void Expander::expand_one_by_one(StateId begin, StateId end) {
  for (source_ = begin; source_ < end; ++source_) {
    const std::size_t before = stored_ + claimed_;
    stepper_->expand(store_[source_], *this);
    claim_successors();
    longest_list_ = std::max(longest_list_, stored_ + claimed_ - before);
  }
  on_full();
}

bool Expander::expand_in_bulk(StateId begin, StateId end) {
  BulkSteps steps;
  if (bulk_ == nullptr || !bulk_->expand_all(store_[begin], end - begin, steps)) {
    return false;
  }
  for (const auto& [position, hazard] : steps.hazards) {
    source_ = begin + position;
    report(*hazard);
  }
  source_ = end;
  longest_list_ = steps.longest_list;
  make_room(steps.sources.size());
  std::ranges::transform(steps.sources, sources_.begin(),
                         [begin](std::uint32_t position) { return begin + position; });
  store(steps.successors, steps.sources.size());
  return true;
}

void Expander::expand(StateId begin, StateId end, bool keep_edges, Expansion& result) {
  restart();
  if (!expand_in_bulk(begin, end)) {
    expand_one_by_one(begin, end);
  }
  drop_repeats(begin, end);
  summarise(begin, keep_edges, result);
}

// The steps seen go into a hash set, in which those of earlier sources count as empty slots. So it
// needs no clearing between states, and no branch depends on where a state's list ends.
void Expander::drop_repeats(StateId begin, StateId end) {
  const int bits = std::max(10, static_cast<int>(std::bit_width(longest_list_)) + 2);
  steps_seen_.assign(std::size_t{1} << bits, ~std::uint64_t{0});
  ends_.assign(end - begin, 0);
  std::uint64_t* const seen = steps_seen_.data();
  const std::size_t last_slot = steps_seen_.size() - 1;
  const std::size_t count = stored_;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const StateId source = sources_[i];
    const StateId target = targets_[i];
    const std::uint64_t step = std::uint64_t{source} << 32 | target;
    std::size_t slot = target * 0x9e3779b97f4a7c15ULL >> (64 - bits);
    const auto has_other_target = [&] { return (seen[slot] ^ step) - 1 < no_state; };
    while (has_other_target()) {
      slot = (slot + 1) & last_slot;
    }
    targets_[kept] = target;
    kept += std::exchange(seen[slot], step) == step ? 0 : 1;
    ends_[source - begin] = kept;
  }
}

void Expander::summarise(StateId begin, bool keep_edges, Expansion& result) {
  result.targets.clear();
  result.ends.clear();
  result.stops.clear();
  result.gaps = gaps_;
  StateId state = begin;
  std::size_t start = 0;
  for (std::size_t end : ends_) {
    end = std::max(end, start);
    const bool stops = start == end && !std::ranges::binary_search(gaps_, state);
    if (stops) {
      result.stops.push_back(state);
    }
    if (keep_edges) {
      result.targets.insert(result.targets.end(), targets_.data() + start, targets_.data() + end);
      if (stops) {
        result.targets.push_back(state);
      }
      result.ends.push_back(result.targets.size());
    }
    start = end;
    ++state;
  }
  result.transitions = start;
  result.finished = true;
}

}  // namespace doxa::explicit_engine
