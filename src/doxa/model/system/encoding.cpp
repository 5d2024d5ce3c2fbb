#include "doxa/model/system/encoding.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/bit_vectors.hpp"
#include "doxa/model/system/ranges.hpp"

// Every expression is held as a variable is: its distance from the low end of its range, unsigned.
// The range is known to hold the result, so arithmetic modulo 2^width is exact, there are no sign
// bits, and adding a constant costs no gate.

namespace doxa {
namespace {

std::uint64_t distance_between(Value low, Value high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

std::size_t bits_for_range(const Range& range) {
  return std::bit_width(distance_between(range.low, range.high));
}

std::uint64_t magnitude_of(Value value) {
  return value < 0 ? distance_between(value, 0) : distance_between(0, value);
}

}  // namespace

struct Encoding::Encoder {
  struct Number {
    Range range;
    Bits bits;
  };

  struct SignAndMagnitude {
    Bit negative;
    Bits magnitude;
  };

  static constexpr std::size_t not_encoded = std::numeric_limits<std::size_t>::max();

  const System& system;
  Circuit circuit;
  BitVectors vectors{circuit};
  std::vector<Bits> variables;
  std::vector<std::size_t> starts;  ///< Where in `pool` the bits of each expression begin.
  Bits pool;

  explicit Encoder(const System& encoded) : system(encoded) {
    variables.reserve(system.variables.size());
    for (const Variable& variable : system.variables) {
      Bits& inputs = variables.emplace_back(bits_for_range(variable.range));
      for (Bit& bit : inputs) {
        bit = circuit.input();
      }
    }
  }

  static Number fixed(Value value) { return {{value, value}, {}}; }

  Number encode(Expr root) {
    starts.resize(system.expressions.size(), not_encoded);
    std::vector<Expr> pending{root};
    while (!pending.empty()) {
      const Expr expr = pending.back();
      if (starts[expr.index] != not_encoded) {
        pending.pop_back();
        continue;
      }
      const ExprNode& node = system.expressions[expr];
      const std::size_t waiting = pending.size();
      std::copy_if(node.operands.rbegin(), node.operands.rend(), std::back_inserter(pending),
                   [&](Expr operand) { return starts[operand.index] == not_encoded; });
      if (pending.size() == waiting) {
        const Bits built = build(node);
        starts[expr.index] = pool.size();
        append_all(pool, built);
      }
    }
    return known(root);
  }

  Number known(Expr expr) const {
    const Range range = system.expressions[expr].range;
    const Bit* first = pool.data() + starts[expr.index];
    return {range, Bits(first, first + bits_for_range(range))};
  }

  Bits build(const ExprNode& node) {
    const Range& range = node.range;
    const std::size_t width = bits_for_range(range);
    if (width == 0) {
      return {};
    }
    const auto operand = [&](std::size_t index) { return known(node.operands[index]); };
    switch (node.op) {
      case ExprOp::Constant:
        return within(fixed(node.value), range);
      case ExprOp::Variable: {
        const auto id = static_cast<VariableId>(node.value);
        return within({system.variables[id].range, variables[id]}, range);
      }
      case ExprOp::Not:
        return {!truth(operand(0))};
      case ExprOp::And:
        return {circuit.all(truths(node.operands))};
      case ExprOp::Or:
        return {circuit.any(truths(node.operands))};
      case ExprOp::Equal:
        return {equal(operand(0), operand(1))};
      case ExprOp::Less:
        return {less(operand(0), operand(1))};
      case ExprOp::IfThenElse:
        return vectors.if_then_else(truth(operand(0)), within(operand(1), range),
                                    within(operand(2), range));
      case ExprOp::Add:
      case ExprOp::Subtract:
        return sum(operand(0), operand(1), node.op == ExprOp::Subtract, range);
      case ExprOp::Multiply:
        return product(operand(0), operand(1), range);
      case ExprOp::Divide:
      case ExprOp::Remainder:
        return division(operand(0), operand(1), node.op == ExprOp::Remainder, range);
      case ExprOp::Select:
        return selection(node);
    }
    return {};
  }

  /// The bits of `offset + bits` as a number of `range`. Offsets wrap, as the bits do.
  Bits shifted(const Bits& bits, std::uint64_t offset, const Range& range) {
    const std::uint64_t shift = offset - static_cast<std::uint64_t>(range.low);
    if (shift == 0) {
      return BitVectors::resize(bits, bits_for_range(range));
    }
    return vectors.add(bits, BitVectors::constant(shift), bits_for_range(range));
  }

  /// Meaningless where the number lies outside `range`.
  Bits within(const Number& number, const Range& range) {
    return shifted(number.bits, static_cast<std::uint64_t>(number.range.low), range);
  }

  Bit truth(const Number& number) {
    return number.range == Range{0, 1} ? number.bits.front() : !equal(number, fixed(0));
  }

  Bits truths(const std::vector<Expr>& conditions) {
    Bits result;
    result.reserve(conditions.size());
    for (const Expr expr : conditions) {
      const bool is_one_bit = system.expressions[expr].range == Range{0, 1};
      result.push_back(is_one_bit ? pool[starts[expr.index]] : truth(known(expr)));
    }
    return result;
  }

  Bit equal(const Number& left, const Number& right) {
    if (left.range.high < right.range.low || right.range.high < left.range.low) {
      return Circuit::no;
    }
    const Range common = hull(left.range, right.range);
    return vectors.equal(within(left, common), within(right, common));
  }

  Bit less(const Number& left, const Number& right) {
    if (left.range.high < right.range.low) {
      return Circuit::yes;
    }
    if (right.range.high <= left.range.low) {
      return Circuit::no;
    }
    const Range common = hull(left.range, right.range);
    return vectors.less(within(left, common), within(right, common));
  }

  Bit lies_in(const Number& number, const Range& range) {
    return circuit.both(!less(number, fixed(range.low)), !less(fixed(range.high), number));
  }

  Bits sum(const Number& left, const Number& right, bool subtracts, const Range& range) {
    const std::size_t width = bits_for_range(range);
    const auto left_low = static_cast<std::uint64_t>(left.range.low);
    const auto right_low = static_cast<std::uint64_t>(right.range.low);
    if (subtracts) {
      return shifted(vectors.subtract(left.bits, right.bits, width), left_low - right_low, range);
    }
    return shifted(vectors.add(left.bits, right.bits, width), left_low + right_low, range);
  }

  /// (a + A)(b + B) = AB + aB + bA + ab, which keeps the one true multiplier narrow.
  Bits product(const Number& left, const Number& right, const Range& range) {
    const std::size_t width = bits_for_range(range);
    Bits total = vectors.multiply(left.bits, right.bits, width);
    const auto add_multiple = [&](const Bits& bits, Value factor) {
      const Bits term = vectors.multiply(bits, BitVectors::constant(magnitude_of(factor)), width);
      total = factor < 0 ? vectors.subtract(total, term, width) : vectors.add(total, term, width);
    };
    add_multiple(right.bits, left.range.low);
    add_multiple(left.bits, right.range.low);
    const std::uint64_t lows =
        static_cast<std::uint64_t>(left.range.low) * static_cast<std::uint64_t>(right.range.low);
    return shifted(total, lows, range);
  }

  Bits negated_where(Bit negative, const Bits& bits, std::size_t width) {
    const Bits kept = BitVectors::resize(bits, width);
    return negative == Circuit::no
               ? kept
               : vectors.if_then_else(negative, vectors.subtract({}, bits, width), kept);
  }

  SignAndMagnitude split_sign(const Number& number) {
    const std::uint64_t largest =
        std::max(magnitude_of(number.range.low), magnitude_of(number.range.high));
    const Range magnitudes{0, static_cast<Value>(largest)};
    const Bit negative = less(number, fixed(0));
    return {negative,
            negated_where(negative, within(number, magnitudes), bits_for_range(magnitudes))};
  }

  Bits division(const Number& left, const Number& right, bool wants_rest, const Range& range) {
    const SignAndMagnitude dividend = split_sign(left);
    const SignAndMagnitude divisor = split_sign(right);
    const auto [quotient, rest] = vectors.divide(dividend.magnitude, divisor.magnitude);
    const Bit negative =
        wants_rest ? dividend.negative : circuit.differ(dividend.negative, divisor.negative);
    const Bits result =
        negated_where(negative, wants_rest ? rest : quotient, bits_for_range(range));
    return shifted(vectors.if_then_else(truth(right), result, {}), 0, range);
  }

  Bits selection(const ExprNode& node) {
    const Number index = known(node.operands.front());
    const Range valid{std::max<Value>(index.range.low, 0),
                      std::min(index.range.high, static_cast<Value>(node.operands.size()) - 2)};
    Bits zero = within(fixed(0), node.range);
    if (valid.high < valid.low) {
      return zero;
    }
    std::vector<Bits> options;
    for (Value i = valid.low; i <= valid.high; ++i) {
      options.push_back(within(known(node.operands[static_cast<std::size_t>(i) + 1]), node.range));
    }
    const Bits chosen = vectors.select(within(index, valid), std::move(options));
    return vectors.if_then_else(lies_in(index, valid), chosen, zero);
  }
};

Encoding::Encoding(const System& system) : encoder_(std::make_unique<Encoder>(system)) {}

Encoding::~Encoding() = default;

const System& Encoding::system() const {
  return encoder_->system;
}

Circuit& Encoding::circuit() {
  return encoder_->circuit;
}

const Encoding::Bits& Encoding::bits(VariableId variable) const {
  return encoder_->variables[variable];
}

Bit Encoding::in_domain(VariableId variable) {
  const Range& range = system().variables[variable].range;
  const Bits largest = BitVectors::constant(distance_between(range.low, range.high));
  return !encoder_->vectors.less(largest, bits(variable));
}

Bit Encoding::condition(Expr expr) {
  return encoder_->truth(encoder_->encode(expr));
}

Encoding::Stored Encoding::stored(const Assignment& assignment) {
  const Range& range = system().variables[assignment.variable].range;
  const Encoder::Number value = encoder_->encode(assignment.value);
  return {encoder_->within(value, range), encoder_->lies_in(value, range)};
}

}  // namespace doxa
