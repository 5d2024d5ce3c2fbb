// Fairness to each agent is no symmetric condition, and "who moved last" would make every step
// visible. Choueka's flags (1974) turn all duties into one condition: the roster waits for one
// shift after another. A shift holds the duties of a whole class, with a bit for each member that
// it still waits for, and those bits are renamed with the agents.
#include "doxa/engine/explicit/reduce/duty_roster.hpp"

#include <algorithm>
#include <map>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t roster_bits = 32;

bool awaits(const Word* roster, std::size_t place) {
  return ((roster[1 + (place / roster_bits)] >> (place % roster_bits)) & 1) != 0;
}

void flip(Word* roster, std::size_t place) {
  roster[1 + (place / roster_bits)] ^= Word{1} << (place % roster_bits);
}

}  // namespace

DutyRoster::DutyRoster(const Reduction& reduction, std::size_t agents)
    : places_(agents), marks_(agents) {
  std::vector<const std::vector<AgentId>*> class_of(agents);
  for (const std::vector<AgentId>& members : reduction.classes) {
    for (std::size_t place = 0; place < members.size(); ++place) {
      class_of[members[place]] = &members;
      places_[members[place]] = place;
    }
  }
  std::map<std::pair<AgentId, Word>, std::size_t> shared;
  for (const Duty& duty : reduction.duties) {
    const std::vector<AgentId>* members = duty.agent ? class_of[*duty.agent] : nullptr;
    if (members == nullptr) {
      shifts_.push_back({duty});
    } else {
      const auto [entry, is_new] =
          shared.try_emplace({members->front(), duty.kind}, shifts_.size());
      if (is_new) {
        shifts_.emplace_back(members->size());
      }
      shifts_[entry->second][places_[*duty.agent]] = duty;
    }
    width_ = std::max(width_, 2 + ((shifts_.back().size() - 1) / roster_bits));
  }
}

void DutyRoster::open_shift(Word* roster) const {
  for (std::size_t place = 0; !is_complete(roster) && place < shifts_[roster[0]].size(); ++place) {
    flip(roster, place);
  }
}

void DutyRoster::strike_off(std::optional<GroupId> mover, const Word* state, Stepper& stepper,
                            Word* roster) const {
  while (!is_complete(roster)) {
    const Shift& shift = shifts_[roster[0]];
    for (std::size_t place = 0; place < shift.size(); ++place) {
      if (awaits(roster, place) && ((mover && shift[place].group == mover) ||
                                    stepper.evaluate(state, shift[place].atom) == Truth::True)) {
        flip(roster, place);
      }
    }
    if (std::any_of(roster + 1, roster + width_, [](Word bits) { return bits != 0; })) {
      return;
    }
    ++roster[0];
    open_shift(roster);
  }
}

void DutyRoster::begin(const Word* state, Stepper& stepper, Word* roster) const {
  if (width_ > 0) {
    std::fill_n(roster, width_, 0);
    open_shift(roster);
    strike_off(std::nullopt, state, stepper, roster);
  }
}

void DutyRoster::note_step(GroupId mover, const Word* state, Stepper& stepper, Word* roster) const {
  if (width_ > 0) {
    strike_off(mover, state, stepper, roster);
  }
}

std::span<const Word> DutyRoster::marks(const Word* roster) {
  if (width_ == 0 || is_complete(roster) || shifts_[roster[0]].size() == 1) {
    return {};
  }
  std::ranges::fill(marks_, 0);
  const Shift& shift = shifts_[roster[0]];
  for (std::size_t place = 0; place < shift.size(); ++place) {
    marks_[*shift[place].agent] = awaits(roster, place) ? 1 : 0;
  }
  return marks_;
}

void DutyRoster::rename(const Word* roster, const Permutation& renaming, Word* renamed) const {
  std::copy_n(roster, width_, renamed);
  if (width_ == 0 || is_complete(roster) || shifts_[roster[0]].size() == 1) {
    return;
  }
  std::fill(renamed + 1, renamed + width_, 0);
  const Shift& shift = shifts_[roster[0]];
  for (std::size_t place = 0; place < shift.size(); ++place) {
    if (awaits(roster, place)) {
      flip(renamed, places_[renaming[*shift[place].agent]]);
    }
  }
}

}  // namespace doxa::explicit_engine
