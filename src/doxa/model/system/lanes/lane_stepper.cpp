// The successor function, a column at a time, as vectorised databases run queries (Boncz, Zukowski
// and Nes, CIDR 2005). All guards are tested on all the states, 64 at once. Then each update runs
// on just the states that enable it, gathered 64 at once. So the cost of interpreting an
// instruction is shared, the work is done by vector units, and no branch depends on a guard.

#include "doxa/model/system/lanes/lane_stepper.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace doxa::interpreter {
namespace {

/// Stands for the source of a successor that had a value out of range.
constexpr std::uint32_t rejected = ~std::uint32_t{0};

std::uint64_t first_lanes(std::size_t count) {
  return ~std::uint64_t{0} >> (lane_count - count);
}

template <typename T>
void grow_to(std::vector<T>& scratch, std::size_t size) {
  if (scratch.size() < size) {
    scratch.resize(size + size / 4);
  }
}

}  // namespace

LaneStepper::LaneStepper(const LaneProgram& program)
    : program_(program), registers_(program.registers.size()) {
  for (std::size_t i = 0; i < registers_.size(); ++i) {
    registers_[i].lanes.fill(program.registers[i]);
  }
}

// Lanes past the last state keep an earlier state or zeros, on which any line is safe to run.
void LaneStepper::test_all(const Line& line, const Word* states, std::size_t count) {
  const std::size_t width = program_.width;
  outcomes_.resize((count + lane_count - 1) / lane_count * line.outcomes);
  std::uint64_t* outcomes = outcomes_.data();
  for (std::size_t first = 0; first < count; first += lane_count, outcomes += line.outcomes) {
    const std::size_t lanes = std::min(lane_count, count - first);
    for (std::size_t word = 0; word < width; ++word) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        registers_[word].lanes[lane] = static_cast<Lane>(states[(first + lane) * width + word]);
      }
    }
    run_line(line, registers_.data(), outcomes);
    for (std::size_t i = 0; lanes < lane_count && i < line.outcomes; ++i) {
      outcomes[i] &= first_lanes(lanes);
    }
  }
}

bool LaneStepper::evaluate_all(const Word* states, std::size_t count, AtomId atom,
                               std::uint64_t* sure, std::uint64_t* possible) {
  const std::optional<Line>& line = program_.atoms.at(atom);
  if (!line) {
    return false;
  }
  test_all(*line, states, count);
  for (std::size_t block = 0; 2 * block < outcomes_.size(); ++block) {
    const std::uint64_t value = outcomes_[2 * block];
    const std::uint64_t fault = outcomes_[2 * block + 1];
    sure[block] = value & ~fault;
    possible[block] = value | fault;
  }
  return true;
}

std::uint32_t* LaneStepper::list_states_with(std::size_t outcome, std::uint32_t* positions) const {
  const std::size_t stride = program_.steps->guards.outcomes;
  std::uint32_t first = 0;
  for (std::size_t i = outcome; i < outcomes_.size(); i += stride, first += lane_count) {
    for (std::uint64_t bits = outcomes_[i]; bits != 0; bits &= bits - 1) {
      *positions++ = first + std::countr_zero(bits);
    }
  }
  return positions;
}

std::size_t LaneStepper::plan_successors(std::size_t count) {
  listed_ = 0;
  enabled_ends_.clear();
  for (std::size_t update = 0; update < program_.steps->updates.size(); ++update) {
    grow_to(enabled_, listed_ + count);
    listed_ = list_states_with(update, enabled_.data() + listed_) - enabled_.data();
    enabled_ends_.push_back(listed_);
  }
  grow_to(successors_, listed_ * program_.width);
  grow_to(sources_, listed_);

  next_place_.assign(count, 0);
  for (const std::uint32_t position : std::span(enabled_).first(listed_)) {
    ++next_place_[position];
  }
  std::uint32_t longest = 0;
  std::uint32_t place = 0;
  for (std::uint32_t& entry : next_place_) {
    longest = std::max(longest, entry);
    place += std::exchange(entry, place);
  }
  return longest;
}

template <std::size_t FixedWidth>
void LaneStepper::fire(const Line& update, const Word* states,
                       std::span<const std::uint32_t> positions) {
  const std::size_t width = FixedWidth == 0 ? program_.width : FixedWidth;
  LaneRegister* const registers = registers_.data();
  for (std::size_t lane = 0; lane < positions.size(); ++lane) {
    const Word* state = states + positions[lane] * width;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < width; ++word) {
      registers[word].lanes[lane] = static_cast<Lane>(state[word]);
    }
  }

  std::uint64_t in_range = ~std::uint64_t{0};
  run_line(update, registers, &in_range);

  // A copy that no store can alias lets the compiler keep these in registers.
  std::array<std::uint32_t, FixedWidth> few{};
  std::copy_n(update.next_words.begin(), FixedWidth, few.begin());
  const std::uint32_t* const next_words = FixedWidth == 0 ? update.next_words.data() : few.data();
  for (std::size_t lane = 0; lane < positions.size(); ++lane) {
    const std::uint32_t position = positions[lane];
    const std::size_t place = next_place_[position]++;
    sources_[place] = position;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < width; ++word) {
      successors_[place * width + word] = registers[next_words[word]].lanes[lane];
    }
  }
  for (auto bits = ~in_range & first_lanes(positions.size()); bits != 0; bits &= bits - 1) {
    sources_[next_place_[positions[std::countr_zero(bits)]] - 1] = rejected;
    some_rejected_ = true;
  }
}

void LaneStepper::drop_rejected() {
  const std::size_t width = program_.width;
  std::size_t kept = 0;
  for (std::size_t place = 0; place < listed_; ++place) {
    for (std::size_t word = 0; word < width; ++word) {
      successors_[kept * width + word] = successors_[place * width + word];
    }
    sources_[kept] = sources_[place];
    kept += sources_[place] == rejected ? 0 : 1;
  }
  listed_ = kept;
}

void LaneStepper::list_hazards() {
  const LaneProgram::Steps& steps = *program_.steps;
  hazards_.clear();
  std::array<std::uint32_t, most_states> positions;
  for (std::size_t i = 0; i < steps.hazards.size(); ++i) {
    std::uint32_t* end = list_states_with(steps.updates.size() + i, positions.data());
    for (const std::uint32_t position : std::span(positions.data(), end)) {
      hazards_.push_back({position, steps.hazards[i]});
    }
  }
  std::ranges::stable_sort(hazards_, {}, &BulkSteps::Report::source);
}

bool LaneStepper::expand_all(const Word* states, std::size_t count, BulkSteps& steps) {
  if (!program_.steps) {
    return false;
  }
  test_all(program_.steps->guards, states, count);
  const std::size_t longest_list = plan_successors(count);

  // Short states get code in which the loops over their words are unrolled.
  static constexpr std::array by_width = {&LaneStepper::fire<0>, &LaneStepper::fire<1>,
                                          &LaneStepper::fire<2>, &LaneStepper::fire<3>,
                                          &LaneStepper::fire<4>};
  const auto fire_some = by_width[program_.width < by_width.size() ? program_.width : 0];
  some_rejected_ = false;
  std::size_t done = 0;
  for (std::size_t update = 0; update < enabled_ends_.size(); ++update) {
    while (done < enabled_ends_[update]) {
      const std::size_t lanes = std::min(lane_count, enabled_ends_[update] - done);
      (this->*fire_some)(program_.steps->updates[update], states, {&enabled_[done], lanes});
      done += lanes;
    }
  }
  if (some_rejected_) {
    drop_rejected();
  }
  list_hazards();
  steps = {successors_.data(), {sources_.data(), listed_}, hazards_, longest_list};
  return true;
}

}  // namespace doxa::interpreter
