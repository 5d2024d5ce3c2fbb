#pragma once

#include "doxa/lang/labs/syntax/syntax.hpp"

namespace doxa::labs {

/// A set of numbers: a range, which may be empty, and perhaps `undef`. Keeping that one apart lets
/// a variable that is unset or small stay small.
struct Interval {
  Value low = 1;
  Value high = 0;
  bool has_undef = false;

  static Interval of(Range range) { return {range.low, range.high}; }
  bool has_range() const { return low <= high; }
  bool is_empty() const { return !has_range() && !has_undef; }
  /// The least range that holds the set, which must not be empty.
  Range hull() const;
  bool operator==(const Interval&) const = default;
};

Interval join(const Interval& left, const Interval& right);
Interval meet(const Interval& set, Range range);

/// Holds every result of an arithmetic operator that is no fault.
Interval apply(Operator op, const Interval& left, const Interval& right);
/// The same for Abs, which ignores `right`, and for Min, Max and AnyOf.
Interval apply(Term::Kind function, const Interval& left, const Interval& right);

/// Holds the members of `left` that stand in the relation `op` to some member of `right`.
Interval satisfying(const Interval& left, Operator op, const Interval& right);

}  // namespace doxa::labs
