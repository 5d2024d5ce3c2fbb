#include "doxa/engine/prob/solving/enclosure.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace doxa::prob_engine {
namespace {

/// Such as 12, 0.95 or 1e-6.
mpq_class decimal_value(std::string text) {
  long exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string::npos) {
    constexpr long beyond_any_double = 100'000;
    exponent = std::clamp(std::strtol(&text[mark + 1], nullptr, 10), -beyond_any_double,
                          beyond_any_double);
    text.resize(mark);
  }
  if (const std::size_t point = text.find('.'); point != std::string::npos) {
    text.erase(point, 1);
    exponent -= static_cast<long>(text.size() - point);
  }
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, std::labs(exponent));
  const mpq_class digits(mpz_class(text, 10));
  return exponent < 0 ? mpq_class(digits / scale) : mpq_class(digits * scale);
}

Exact exact_threshold(const std::string& text) {
  const std::size_t slash = text.find('/');
  const mpq_class numerator = decimal_value(text.substr(0, slash));
  return {slash == std::string::npos
              ? numerator
              : mpq_class(numerator / decimal_value(text.substr(slash + 1)))};
}

/// The number with the fewest digits that is near the middle, so that 0.81 does not show as 0.8099…
double plainest_within(const Interval& interval) {
  if (interval.upper == infinity) {
    return interval.lower;
  }
  const double middle = (interval.lower + interval.upper) / 2;
  for (int digits = 6; digits < 17; ++digits) {
    const double plain = std::strtod(fmt::format("{:.{}e}", middle, digits).c_str(), nullptr);
    if (interval.lower <= plain && plain <= interval.upper && plain != 1) {
      return plain;
    }
  }
  // Only a value that is exactly 0 or 1 may look so.
  return middle == 1 ? (interval.lower < 1 ? interval.lower : interval.upper)
                     : (middle == 0 ? interval.upper : middle);
}

}  // namespace

bool Enclosure::is_within(double width) const {
  return lower.is_infinite || (!upper.is_infinite && upper.value - lower.value <= width);
}

Verdict Enclosure::compare(Measure::Relation relation, const std::string& threshold) const {
  const Exact bound = exact_threshold(threshold);
  const auto satisfies = [&](const Exact& value) {
    switch (relation) {
      case Measure::Relation::Less:
        return value < bound;
      case Measure::Relation::AtMost:
        return !(bound < value);
      case Measure::Relation::Greater:
        return bound < value;
      default:
        return !(value < bound);
    }
  };
  if (satisfies(lower) != satisfies(upper)) {
    return Verdict::Unknown;
  }
  return satisfies(lower) ? Verdict::Holds : Verdict::Violated;
}

Quantity Enclosure::quantity(bool with_fraction) const {
  const Interval interval{lower.rounded().lower, upper.rounded().upper};
  Quantity result{plainest_within(interval), interval.lower, interval.upper};
  if (with_fraction && lower == upper) {
    result.exact = lower.is_infinite ? "infinity" : lower.value.get_str();
  }
  return result;
}

}  // namespace doxa::prob_engine
