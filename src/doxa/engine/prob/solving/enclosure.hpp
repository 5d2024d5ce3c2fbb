#pragma once

#include <string>

#include "doxa/engine/prob/solving/values.hpp"
#include "doxa/model/answer.hpp"

namespace doxa::prob_engine {

/// Exact bounds on a true value, from which an answer is made without further rounding errors.
struct Enclosure {
  Exact lower;
  Exact upper;

  static Enclosure of(const Exact& value) { return {value, value}; }
  static Enclosure of(const Interval& value) {
    return {Exact::of(value.lower), Exact::of(value.upper)};
  }

  /// Of a probability.
  Enclosure complement() const { return {{1 - upper.value}, {1 - lower.value}}; }
  bool overlaps(const Enclosure& other) const {
    return !(upper < other.lower || other.upper < lower);
  }
  bool is_within(double width) const;
  /// Unknown if the bounds lie on both sides of the threshold, a decimal or a fraction.
  Verdict compare(Measure::Relation relation, const std::string& threshold) const;
  Quantity quantity(bool with_fraction) const;
};

}  // namespace doxa::prob_engine
