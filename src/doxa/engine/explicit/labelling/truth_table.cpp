#include "doxa/engine/explicit/labelling/truth_table.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <unordered_map>

#include "doxa/base/diagnostics.hpp"
#include "doxa/model/bulk_stepper.hpp"

namespace doxa::explicit_engine {
namespace {

class BulkEvaluator {
 public:
  BulkEvaluator(BulkStepper& stepper, const StateStore& store, StateId begin, std::size_t count)
      : stepper_(stepper), store_(store), begin_(begin), count_(count) {}

  /// Nothing if the stepper declines some atom.
  std::optional<Bounds> evaluate(const Formula& formula) const {
    if (formula.op() == Op::Atom) {
      return evaluate_atom(formula.atom_id());
    }
    std::vector<Bounds> operands;
    for (const Formula& operand : formula.operands()) {
      std::optional<Bounds> value = evaluate(operand);
      if (!value) {
        return std::nullopt;
      }
      operands.push_back(std::move(*value));
    }
    return connect(formula.op(), count_, operands.size(),
                   [&](std::size_t index) -> const Bounds& { return operands[index]; });
  }

 private:
  std::optional<Bounds> evaluate_atom(AtomId atom) const {
    Bounds bounds{StateSet(count_), StateSet(count_)};
    for (std::size_t done = 0; done < count_; done += BulkStepper::most_states) {
      const std::size_t count = std::min(BulkStepper::most_states, count_ - done);
      if (!stepper_.evaluate_all(store_[begin_ + done], count, atom, &bounds.sure.block(done / 64),
                                 &bounds.possible.block(done / 64))) {
        return std::nullopt;
      }
    }
    return bounds;
  }

  BulkStepper& stepper_;
  const StateStore& store_;
  StateId begin_;
  std::size_t count_;
};

/// For steppers that take one state at a time. The formula is walked once for 64 states, with a bit
/// for each. An atom is evaluated at most once in a state, and not where earlier operands decide.
class BlockEvaluator {
 public:
  /// Only the bits that were asked for have a meaning.
  struct Bits {
    std::uint64_t sure = 0;
    std::uint64_t possible = 0;

    Bits operator~() const { return {~possible, ~sure}; }
    Bits operator&(Bits other) const { return {sure & other.sure, possible & other.possible}; }
    Bits operator|(Bits other) const { return {sure | other.sure, possible | other.possible}; }
  };

  BlockEvaluator(Stepper& stepper, const StateStore& store) : stepper_(stepper), store_(store) {}

  /// Bit i of `asked` stands for the state `first + i`.
  Bits evaluate(const Formula& formula, StateId first, std::uint64_t asked) {
    const auto operand = [&](std::size_t index, std::uint64_t where) {
      return evaluate(formula.operand(index), first, where);
    };
    switch (formula.op()) {
      case Op::Atom:
        return evaluate_atom(formula.atom_id(), first, asked);
      case Op::Not:
        return ~operand(0, asked);
      case Op::Implies: {
        const Bits premise = operand(0, asked);
        return ~premise | operand(1, asked & premise.possible);
      }
      case Op::Iff: {
        const Bits left = operand(0, asked);
        const Bits right = operand(1, asked);
        return (left & right) | ~(left | right);
      }
      case Op::True:
      case Op::And: {
        Bits all = ~Bits();
        for (std::size_t i = 0; i < formula.operands().size() && (asked & all.possible) != 0; ++i) {
          all = all & operand(i, asked & all.possible);
        }
        return all;
      }
      case Op::False:
      case Op::Or: {
        Bits any;
        for (std::size_t i = 0; i < formula.operands().size() && (asked & ~any.sure) != 0; ++i) {
          any = any | operand(i, asked & ~any.sure);
        }
        return any;
      }
      default:
        throw InternalError("a temporal formula was evaluated in a single state");
    }
  }

 private:
  struct Known {
    StateId first = no_state;
    std::uint64_t where = 0;
    Bits value;
  };

  Bits evaluate_atom(AtomId atom, StateId first, std::uint64_t asked) {
    Known& known = atoms_[atom];
    if (known.first != first) {
      known = {first};
    }
    for (std::uint64_t rest = asked & ~known.where; rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const Truth truth = stepper_.evaluate(store_[first + bit], atom);
      known.value.sure |= static_cast<std::uint64_t>(truth == Truth::True) << bit;
      known.value.possible |= static_cast<std::uint64_t>(truth != Truth::False) << bit;
    }
    known.where |= asked;
    return known.value;
  }

  Stepper& stepper_;
  const StateStore& store_;
  std::unordered_map<AtomId, Known> atoms_;
};

}  // namespace

Bounds connect(Op op, std::size_t size, std::size_t arity,
               const std::function<const Bounds&(std::size_t)>& operand) {
  switch (op) {
    case Op::Not:
      return ~operand(0);
    case Op::Implies:
      return ~operand(0) | operand(1);
    case Op::Iff:
      return (operand(0) & operand(1)) | ~(operand(0) | operand(1));
    default:
      break;
  }
  const bool is_conjunction = op == Op::And || op == Op::True;
  Bounds result{StateSet(size, is_conjunction), StateSet(size, is_conjunction)};
  for (std::size_t i = 0; i < arity; ++i) {
    result = is_conjunction ? result & operand(i) : result | operand(i);
  }
  return result;
}

Bounds evaluate_range(const Formula& propositional, const StateStore& store, StateId begin,
                      StateId end, Stepper& stepper) {
  const std::size_t count = end - begin;
  if (BulkStepper* bulk = BulkStepper::of(stepper)) {
    if (auto bounds = BulkEvaluator(*bulk, store, begin, count).evaluate(propositional)) {
      return std::move(*bounds);
    }
  }
  Bounds bounds{StateSet(count), StateSet(count)};
  BlockEvaluator evaluator(stepper, store);
  for (std::size_t done = 0; done < count; done += 64) {
    const std::uint64_t asked = ~std::uint64_t{0} >> (64 - std::min<std::size_t>(64, count - done));
    const BlockEvaluator::Bits value = evaluator.evaluate(propositional, begin + done, asked);
    bounds.sure.block(done / 64) = value.sure & asked;
    bounds.possible.block(done / 64) = value.possible & asked;
  }
  return bounds;
}

}  // namespace doxa::explicit_engine
