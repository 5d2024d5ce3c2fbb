// Whatever can follow from a set of states can follow from a larger one, so a search need expand
// only the largest (De Wulf, Doyen, Henzinger and Raskin, CAV 2006). Only states that differ in the
// set of one agent are compared. That is the common case: the later a message comes, the more the
// agent may have been doing when it came.
#include "doxa/engine/explicit/reduce/subsumption.hpp"

#include <algorithm>

namespace doxa::explicit_engine {
namespace {

/// Smaller sets cover too few to be worth their entries.
constexpr std::size_t least_cover = 5;

}  // namespace

Subsumption::Subsumption(const HidingSpace& space)
    : space_(space), width_(space.width()), places_(space.places_of_sets()), antichains_(width_) {}

std::uint64_t Subsumption::hash_of(const Word* state) const {
  std::uint64_t sum = 0;
  for (std::size_t place = 0; place < width_; ++place) {
    sum += hash_combine(hash_combine(0, place), state[place]);
  }
  return sum;
}

bool Subsumption::is_alike(const Antichain& antichain, const Word* state, std::size_t place) const {
  const Word* rest = &rests_[antichain.rest * width_];
  return std::equal(rest, rest + place, state) &&
         std::equal(rest + place + 1, rest + width_, state + place + 1);
}

bool Subsumption::includes(Word larger, Word smaller) const {
  const std::span<const Word> all = space_.members_of(larger);
  const std::span<const Word> some = space_.members_of(smaller);
  return all.size() > some.size() && std::ranges::includes(all, some);
}

void Subsumption::add(const State& state) {
  ++size_;
  const std::uint64_t hash = hash_of(state.data());
  const auto number = static_cast<Word>(rests_.size() / width_);
  for (const std::size_t place : places_) {
    const Word set = state[place];
    if (space_.members_of(set).size() < least_cover) {
      continue;
    }
    const auto [entry, is_new] = antichains_[place].try_emplace(
        hash - hash_combine(hash_combine(0, place), set), Antichain{number});
    if (is_new && rests_.size() == number * width_) {
      rests_.insert(rests_.end(), state.begin(), state.end());
    }
    std::vector<Word>& sets = entry->second.sets;
    if (is_alike(entry->second, state.data(), place) &&
        std::ranges::none_of(sets, [&](Word other) { return includes(other, set); })) {
      std::erase_if(sets, [&](Word other) { return includes(set, other); });
      sets.push_back(set);
    }
  }
}

bool Subsumption::cover_of(const Word* state, Word* cover) const {
  // A larger state leads to a stop, or lets time pass, only by way of a single one of the model's.
  if (std::ranges::all_of(places_, [&](std::size_t place) {
        return space_.members_of(state[place]).size() == 1;
      })) {
    return false;
  }
  const std::uint64_t hash = hash_of(state);
  for (const std::size_t place : places_) {
    const auto entry =
        antichains_[place].find(hash - hash_combine(hash_combine(0, place), state[place]));
    if (entry == antichains_[place].end() || !is_alike(entry->second, state, place)) {
      continue;
    }
    for (const Word set : entry->second.sets) {
      if (includes(set, state[place])) {
        std::copy_n(state, width_, cover);
        cover[place] = set;
        return true;
      }
    }
  }
  return false;
}

}  // namespace doxa::explicit_engine
