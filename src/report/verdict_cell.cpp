#include "doxa/report/verdict_cell.hpp"

#include <fmt/core.h>

namespace doxa {

Cell verdict_cell(const PropertyResult& result) {
  if (result.estimate) {
    const Estimate& estimate = *result.estimate;
    return {fmt::format("{:5.1f}% [{:.2f}%, {:.2f}%]", 100 * estimate.share(), 100 * estimate.lower,
                        100 * estimate.upper),
            result.verdict == Verdict::Violated && result.is_requirement ? Ink::Bad : Ink::Strong};
  }
  if (result.quantity && !result.is_requirement && result.verdict != Verdict::Unknown) {
    const Quantity& quantity = *result.quantity;
    return {quantity.exact.empty() ? fmt::format("{:.6g}", quantity.value) : quantity.exact,
            Ink::Strong};
  }
  if (result.verdict == Verdict::Unknown) {
    return result.observed.empty() ? Cell{"unknown", Ink::Doubt} : Cell{result.observed};
  }
  const bool holds = result.verdict == Verdict::Holds;
  if (!result.is_requirement) {
    return {!result.observed.empty() ? result.observed : holds ? "yes" : "no"};
  }
  if (!result.vacuity.empty()) {
    return {fmt::format("{} (vacuously)", to_string(result.verdict)), Ink::Doubt};
  }
  return {std::string(to_string(result.verdict)), holds ? Ink::Good : Ink::Bad};
}

}  // namespace doxa
