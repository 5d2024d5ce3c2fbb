#include "doxa/model/system/interpreter/search.hpp"

#include <algorithm>

#include "doxa/model/system/interpreter/residue.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {
namespace {

constexpr Value shortest_skip = 64;
constexpr int guesses = 32;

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
        (level.look_ahead.empty() || !refutes(group, level.look_ahead, depth, {value, value}))) {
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
    if (refutes(group, level.skip, depth, stretch)) {
      from = stretch.high + 1;
      stride *= 2;
    } else {
      stride /= 2;
    }
  }
  return from;
}

bool Search::refutes(const Group& group, const std::vector<std::size_t>& probes, std::size_t depth,
                     Range candidates) {
  for (const std::size_t probe : probes) {
    ranges_.clear();
    for (const Probe::Node& probed : group.probes[probe].nodes) {
      const ExprNode& node = system_.expressions[probed.expr];
      Range range = node.range;
      if (probed.level && *probed.level >= depth) {
        range = *probed.level == depth ? candidates : group.levels[*probed.level].range;
      } else if (node.op == ExprOp::Variable) {
        range.low = range.high =
            layout_[static_cast<VariableId>(node.value)].read(machine_.frame());
      } else if (node.op != ExprOp::Constant) {
        const Range found = operator_range(probed);
        range = {std::clamp(found.low, range.low, range.high),
                 std::clamp(found.high, range.low, range.high)};
      }
      ranges_.push_back(range);
    }
    if (ranges_.back() == Range{0, 0}) {
      return true;
    }
  }
  return false;
}

Range Search::operator_range(const Probe::Node& node) const {
  const ExprOp op = system_.expressions[node.expr].op;
  const auto operand = [&](std::size_t i) { return ranges_[node.operands[i]]; };
  Range range = operand(0);
  switch (op) {
    case ExprOp::Not:
      return {1 - range.high, 1 - range.low};
    case ExprOp::And:
    case ExprOp::Or:
      for (const std::uint32_t other : node.operands) {
        const Range more = ranges_[other];
        range = op == ExprOp::And ? Range{range.low & more.low, range.high & more.high}
                                  : Range{range.low | more.low, range.high | more.high};
      }
      return range;
    case ExprOp::Equal:
    case ExprOp::Less:
      return comparison_range(op, range, operand(1));
    case ExprOp::IfThenElse:
      return hull(operand(range.low == 1 ? 1 : 2), operand(range.high == 1 ? 1 : 2));
    case ExprOp::Select: {
      const Value count = std::ssize(node.operands) - 1;
      Range options = range.low < 0 || range.high >= count ? Range{} : operand(range.low + 1);
      for (Value i = std::max<Value>(range.low, 0); i <= range.high && i < count; ++i) {
        options = hull(options, operand(i + 1));
      }
      return options;
    }
    default:
      return arithmetic_range(op, range, operand(1));
  }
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
      const auto offset = static_cast<Value>(random.below(value_count(level.range)));
      machine_.set(level.slot, level.range.low + offset);
    } while (!machine_.test(level.own));
    if (!machine_.test(level.joint)) {
      return false;
    }
  }
  return true;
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
