#include "doxa/model/system/interpreter/search.hpp"

#include <algorithm>

#include "doxa/model/system/interpreter/residue.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {
namespace {

constexpr Value shortest_skip = 64;
constexpr int guesses = 32;
constexpr double tiny_group = 64;
constexpr std::size_t climbing_guesses_per_level = 1024;

}  // namespace

bool Search::first(const Plan& plan) {
  return machine_.test(plan.precondition) &&
         std::ranges::all_of(plan.groups, [&](const Group& group) { return first(group); });
}

bool Search::next(const Plan& plan) {
  return std::any_of(plan.groups.rbegin(), plan.groups.rend(),
                     [&](const Group& group) { return next(group); });
}

bool Search::next(const Group& group) {
  if (following(group)) {
    return true;
  }
  first(group);
  return false;
}

bool Search::following(const Group& group) {
  return resume(group, group.levels.size() - 1,
                group.levels.back().slot.read(machine_.frame()) + 1);
}

bool Search::resume(const Group& group, std::size_t depth, Value from) {
  while (true) {
    if (advance(group, depth, from)) {
      if (++depth == group.levels.size()) {
        return true;
      }
      from = group.levels[depth].range.low;
    } else if (depth == 0) {
      return false;
    } else {
      from = group.levels[--depth].slot.read(machine_.frame()) + 1;
    }
  }
}

bool Search::advance(const Group& group, std::size_t depth, Value from) {
  const Level& level = group.levels[depth];
  Value misses = 0;
  for (Value value = from; value <= level.range.high; ++value) {
    tick();
    machine_.set(level.slot, value);
    if (machine_.test(level.own) && machine_.test(level.joint) &&
        (level.look_ahead.empty() ||
         !refuter_.refutes(group, level.look_ahead, depth, {value, value}))) {
      return true;
    }
    if (++misses % shortest_skip == 0 && !level.skip.empty()) {
      value = skip_refuted(group, depth, value + 1) - 1;
    }
  }
  return false;
}

// The stride doubles while stretches are refuted, and halves when one is not.
Value Search::skip_refuted(const Group& group, std::size_t depth, Value from) {
  const Level& level = group.levels[depth];
  for (Value stride = shortest_skip; stride >= shortest_skip && from <= level.range.high;) {
    tick();
    const Range stretch{from, std::min(from + stride - 1, level.range.high)};
    if (refuter_.refutes(group, level.skip, depth, stretch)) {
      from = stretch.high + 1;
      stride *= 2;
    } else {
      stride /= 2;
    }
  }
  return from;
}

void Search::guess_value(const Level& level, Random& random) {
  const auto offset = static_cast<Value>(random.below(value_count(level.range)));
  machine_.set(level.slot, level.range.low + offset);
}

bool Search::glance(const Plan& plan, Random& random) {
  return machine_.test(plan.precondition) &&
         std::ranges::all_of(plan.groups, [&](const Group& group) {
           return group.size <= tiny_group ? first(group) : guess(group, random, 1);
         });
}

bool Search::guess(const Plan& plan, Random& random) {
  return std::ranges::all_of(plan.groups,
                             [&](const Group& group) { return guess(group, random, 1); });
}

// Trying again at one level only for its own conjuncts keeps all solutions equally likely.
bool Search::guess(const Group& group, Random& random, int tries_per_level) {
  for (const Level& level : group.levels) {
    int tries = 0;
    do {
      if (tries++ == tries_per_level) {
        return false;
      }
      guess_value(level, random);
    } while (!machine_.test(level.own));
    if (!machine_.test(level.joint)) {
      return false;
    }
  }
  return true;
}

// Keeps the values that fit so far, which suits loose constraints such as "all different". When it
// is stuck it steps back, and further the longer it has been stuck.
bool Search::climb(const Group& group, Random& random) {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  std::size_t retreats = 0;
  int misses = 0;
  for (auto left = climbing_guesses_per_level * group.levels.size(); left > 0; --left) {
    const Level& level = group.levels[depth];
    guess_value(level, random);
    if (machine_.test(level.own) && machine_.test(level.joint)) {
      if (++depth == group.levels.size()) {
        return true;
      }
      misses = 0;
      retreats = depth > deepest ? 0 : retreats;
      deepest = std::max(deepest, depth);
    } else if (++misses == guesses) {
      misses = 0;
      const std::size_t reach = std::min<std::size_t>(1 + ++retreats / 32, 4);
      depth -= std::min<std::size_t>(depth, 1 + random.below(reach));
    }
  }
  return false;
}

bool Search::draw(const Plan& plan, Random& random) {
  return machine_.test(plan.precondition) &&
         std::ranges::all_of(plan.groups, [&](const Group& group) { return draw(group, random); });
}

bool Search::draw(const Group& group, Random& random) {
  const int rounds = static_cast<int>(std::min<double>(guesses, group.size));
  for (int round = 0; round < rounds; ++round) {
    if (guess(group, random, group.levels.size() == 1 ? 1 : guesses)) {
      return true;
    }
  }
  if (!group.is_small()) {
    if (climb(group, random)) {
      return true;
    }
    Residue residue(system_, layout_, machine_);
    residue.open({&group, 1});
    return residue.solve(random);
  }
  std::uint64_t solutions = 0;
  for (bool found = first(group); found; found = following(group)) {
    ++solutions;
  }
  if (solutions == 0) {
    return false;
  }
  first(group);
  for (std::uint64_t skipped = random.below(solutions); skipped > 0; --skipped) {
    following(group);
  }
  return true;
}

}  // namespace doxa::interpreter
