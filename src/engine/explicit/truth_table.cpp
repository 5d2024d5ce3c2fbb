#include "doxa/engine/explicit/truth_table.hpp"

#include <algorithm>
#include <optional>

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
  for (std::size_t i = 0; i < count; ++i) {
    const Truth value = evaluate(propositional, store[begin + i], stepper);
    if (value != Truth::False) {
      bounds.possible.insert(i);
    }
    if (value == Truth::True) {
      bounds.sure.insert(i);
    }
  }
  return bounds;
}

}  // namespace doxa::explicit_engine
