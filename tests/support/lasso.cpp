// Each subformula gets its value at every position, from the last position backwards, in Kleene's
// three-valued logic. A prefix is read as a lasso that ends in one position where nothing is known.

#include "support/lasso.hpp"

#include <algorithm>
#include <unordered_map>

namespace doxa {
namespace {

/// Ordered so that "and" is the minimum and "or" the maximum.
enum class Kleene : std::uint8_t { No, Maybe, Yes };

Kleene opposite(Kleene value) {
  return static_cast<Kleene>(2 - static_cast<int>(value));
}

class RunReader {
 public:
  RunReader(std::size_t known, std::size_t length, std::size_t loop, const StateValue& value)
      : known_(known), length_(length), loop_(loop), value_(value) {}

  std::optional<bool> read(const Formula& formula, std::size_t position = 0) {
    const Kleene found = row_of(formula)[position];
    return found == Kleene::Maybe ? std::nullopt : std::optional(found == Kleene::Yes);
  }

 private:
  using Row = std::vector<Kleene>;

  const Row& row_of(const Formula& formula) {
    if (const auto found = rows_.find(formula); found != rows_.end()) {
      return found->second;
    }
    Row row = formula.is_state_formula() ? state_row(formula) : path_row(formula);
    return rows_.emplace(formula, std::move(row)).first->second;
  }

  Row filled(bool value) const { return Row(length_, value ? Kleene::Yes : Kleene::No); }

  Row state_row(const Formula& formula) const {
    if (formula.op() == Op::True || formula.op() == Op::False) {
      return filled(formula.op() == Op::True);
    }
    Row row(length_, Kleene::Maybe);
    for (std::size_t i = 0; i < known_; ++i) {
      if (const std::optional<bool> value = value_(formula, i)) {
        row[i] = *value ? Kleene::Yes : Kleene::No;
      }
    }
    return row;
  }

  Row path_row(const Formula& formula) {
    const Row& first = row_of(formula.operand());
    const Row& last = row_of(formula.operands().back());
    switch (formula.op()) {
      case Op::Not:
        return negated(first);
      case Op::Implies:
        return either(negated(first), last);
      case Op::Iff:
        return both(either(negated(first), last), either(negated(last), first));
      case Op::Next:
        return shifted(first);
      case Op::Finally:
        return until(filled(true), first);
      case Op::Globally:
        return negated(until(filled(true), negated(first)));
      case Op::Until:
        return until(first, last);
      case Op::Release:
        return negated(until(negated(first), negated(last)));
      default:
        return junction_row(formula);
    }
  }

  Row junction_row(const Formula& formula) {
    const bool all = formula.op() == Op::And;
    Row row = filled(all);
    for (const Formula& operand : formula.operands()) {
      row = all ? both(std::move(row), row_of(operand)) : either(std::move(row), row_of(operand));
    }
    return row;
  }

  static Row negated(Row row) {
    std::ranges::transform(row, row.begin(), opposite);
    return row;
  }

  static Row both(Row row, const Row& other) {
    std::ranges::transform(row, other, row.begin(), std::ranges::min);
    return row;
  }

  static Row either(Row row, const Row& other) {
    std::ranges::transform(row, other, row.begin(), std::ranges::max);
    return row;
  }

  Row shifted(const Row& row) const {
    Row next(row.begin() + 1, row.end());
    next.push_back(row[loop_]);
    return next;
  }

  /// The first sweep gets the start of the loop right, and the second everything else.
  Row until(const Row& hold, const Row& goal) const {
    Row row = filled(false);
    for (int sweep = 0; sweep < 2; ++sweep) {
      Kleene later = row[loop_];
      for (std::size_t i = length_; i-- > 0;) {
        later = row[i] = std::max(goal[i], std::min(hold[i], later));
      }
    }
    return row;
  }

  std::size_t known_;
  std::size_t length_;
  std::size_t loop_;
  const StateValue& value_;
  std::unordered_map<Formula, Row, FormulaHash> rows_;
};

}  // namespace

std::optional<bool> evaluate_on_lasso(const Formula& path_formula, std::size_t length,
                                      std::size_t loop, const StateValue& value) {
  return RunReader(length, length, loop, value).read(path_formula);
}

std::optional<bool> evaluate_on_prefix(const Formula& path_formula, std::size_t length,
                                       const StateValue& value) {
  return RunReader(length, length + 1, length, value).read(path_formula);
}

std::vector<std::optional<bool>> evaluate_along(const Formula& path_formula, std::size_t length,
                                                std::optional<std::size_t> loop,
                                                const StateValue& value) {
  RunReader reader(length, loop ? length : length + 1, loop.value_or(length), value);
  std::vector<std::optional<bool>> values(length);
  for (std::size_t i = 0; i < length; ++i) {
    values[i] = reader.read(path_formula, i);
  }
  return values;
}

}  // namespace doxa
