// A random double stands for k / 2^53, with k uniform, but k is not chosen. A root node in the heap
// holds the interval that k is known to lie in, and each further node one operation with an
// ordinary number. Rounding keeps such an operation monotone, so a comparison or a cast splits the
// interval into runs of k with one result each. Bisection finds them exactly; they are the options
// of a choice, weighted by their lengths, and the one that is taken narrows the root.

#include <fmt/core.h>

#include "doxa/java/machine/arithmetic.hpp"
#include "doxa/java/machine/state.hpp"

namespace doxa::java {
namespace {

// The words of a node. A root has no parent, and its operand and last are the ends of its interval.
constexpr std::uint32_t node_parent = 1;
constexpr std::uint32_t node_depth = 2;
constexpr std::uint32_t node_operator = 3;  ///< Twice the Operator, plus 1 if the parent is second.
constexpr std::uint32_t node_operand = 4;
constexpr std::uint32_t node_last = 6;
constexpr std::uint64_t random_values = std::uint64_t{1} << 53;

Value tagged(Ref node) {
  return {std::uint64_t{random_tag} << 32 | node};
}

class RandomDouble {
 public:
  RandomDouble(MachineState& state, Ref node) : state_(state), node_(node), root_(node) {
    while (state.heap[root_ + node_parent] != null_ref) {
      root_ = state.heap[root_ + node_parent];
    }
  }

  std::uint64_t first() const { return load_wide(&state_.heap[root_ + node_operand]).bits; }
  std::uint64_t last() const { return load_wide(&state_.heap[root_ + node_last]).bits; }
  Value at(std::uint64_t k) const { return Value::of_double(evaluate(node_, k)); }

  /// `outcome` must be monotone, so that equal outcomes are next to each other.
  template <typename Outcome>
  std::optional<Value> split(const Outcome& outcome) {
    std::vector<std::uint64_t> starts{first()};
    std::vector<double> weights;
    while (starts.back() <= last()) {
      if (starts.size() > max_cast_outcomes) {
        throw Unsupported(
            fmt::format("a cast of a random double with more than {} outcomes", max_cast_outcomes));
      }
      const std::uint64_t here = outcome(at(starts.back())).bits;
      std::uint64_t low = starts.back();
      std::uint64_t high = outcome(at(last())).bits == here ? low = last() : last();
      while (low + 1 < high) {
        const std::uint64_t middle = low + (high - low) / 2;
        (outcome(at(middle)).bits == here ? low : high) = middle;
      }
      weights.push_back(static_cast<double>(low + 1 - starts.back()));
      starts.push_back(low + 1);
    }
    state_.spend(static_cast<std::int64_t>(64 * weights.size()));
    const std::uint32_t option = state_.decide(starts.size() - 1, std::move(weights));
    if (option == none) {
      return std::nullopt;
    }
    store_wide(&state_.heap[root_ + node_operand], {starts[option]});
    store_wide(&state_.heap[root_ + node_last], {starts[option + 1] - 1});
    if (state_.events != nullptr && starts.size() > 2) {
      state_.report(Event::Kind::Noted,
                    fmt::format("draws a number from {:.4g} to {:.4g}", evaluate(root_, first()),
                                evaluate(root_, last() + 1)));
    }
    return at(first());
  }

 private:
  double evaluate(Ref node, std::uint64_t k) const {
    if (node == root_) {
      return static_cast<double>(k) / random_values;
    }
    const Word* words = &state_.heap[node];
    const double parent = evaluate(words[node_parent], k);
    const double operand = load_wide(words + node_operand).as_double();
    const auto operation = static_cast<Operator>(words[node_operator] / 2);
    return words[node_operator] % 2 == 0 ? apply_real(operation, parent, operand)
                                         : apply_real(operation, operand, parent);
  }

  MachineState& state_;
  Ref node_;
  Ref root_;
};

Value extend_random(MachineState& state, Operator operation, Value random, Value operand,
                    bool is_second) {
  const RandomDouble parent(state, random.as_ref());
  const Word depth = state.heap[random.as_ref() + node_depth] + 1;
  if (depth > max_random_operations) {
    throw Unsupported(
        fmt::format("more than {} operations on one random double", max_random_operations));
  }
  const bool crosses_pole = operation == Operator::Div && is_second &&
                            std::signbit(parent.at(parent.first()).as_double()) !=
                                std::signbit(parent.at(parent.last()).as_double());
  const Ref node = state.allocate(state.image->random_class, random_node_words);
  state.heap[node + node_parent] = random.as_ref();
  state.heap[node + node_depth] = depth;
  state.heap[node + node_operator] = 2 * static_cast<Word>(operation) + (is_second ? 1 : 0);
  store_wide(&state.heap[node + node_operand], operand);
  const RandomDouble result(state, node);
  const Value low = result.at(result.first());
  const Value high = result.at(result.last());
  if (operation == Operator::Rem || crosses_pole || !std::isfinite(operand.as_double()) ||
      (operation == Operator::Div && operand.as_double() == 0) || std::isnan(low.as_double()) ||
      std::isnan(high.as_double())) {
    throw Unsupported("this arithmetic on a random double");
  }
  return low.bits == high.bits ? low : tagged(node);
}

}  // namespace

Value Machine::Contents::make_random() {
  const Ref root = allocate(image->random_class, random_node_words);
  store_wide(&heap[root + node_last], {random_values - 1});
  return tagged(root);
}

std::optional<Value> Machine::Contents::apply_to_random(const Instruction& instruction, Value left,
                                                        Value right) {
  const Op op = instruction.op;
  if (is_random(left) && is_random(right)) {
    if (left.bits == right.bits && op >= Op::EqualDouble) {  // As in a test for NaN.
      return Value::of_bool(op != Op::LessDouble);
    }
    throw Unsupported("an operation on two random doubles");
  }
  const bool is_second = is_random(right);
  const Value other = is_second ? left : right;
  if (op <= Op::RemDouble) {
    const int operation = static_cast<int>(op) - static_cast<int>(Op::AddDouble);
    return extend_random(*this, static_cast<Operator>(operation), is_second ? right : left, other,
                         is_second);
  }
  RandomDouble random(*this, (is_second ? right : left).as_ref());
  if (op == Op::Convert) {
    const auto to = static_cast<Kind>(instruction.k);
    // A cast to a narrower kind than int wraps around, so it is split as one to int.
    const auto cast = [&](Value x) {
      return convert_number(x, Kind::Double, std::max(to, Kind::Int));
    };
    const std::optional<Value> sample = random.split(cast);
    return sample ? std::optional(convert_number(*sample, Kind::Double, to)) : std::nullopt;
  }
  const auto compare = [&](Value x) {
    return is_second ? apply(op, other, x) : apply(op, x, other);
  };
  const auto side = [&](Value x) {
    return Value::of_int(x.as_double() < other.as_double()   ? 0
                         : x.as_double() > other.as_double() ? 2
                                                             : 1);
  };
  const std::optional<Value> sample =
      op == Op::EqualDouble ? random.split(side) : random.split(compare);
  return sample ? std::optional(compare(*sample)) : std::nullopt;
}

bool Machine::Contents::is_valid_random(Ref node) const {
  const Word* words = &heap[node];
  if (words[node_parent] == null_ref) {
    const std::uint64_t last = load_wide(words + node_last).bits;
    return words[node_depth] == 0 && load_wide(words + node_operand).bits <= last &&
           last < random_values;
  }
  return words[node_depth] >= 1 && words[node_depth] <= max_random_operations &&
         words[node_depth] - 1 == heap[words[node_parent] + node_depth] &&
         words[node_operator] / 2 <= static_cast<Word>(Operator::Div) &&
         std::isfinite(load_wide(words + node_operand).as_double());
}

}  // namespace doxa::java
