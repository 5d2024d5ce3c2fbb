#include "doxa/report/text/verdict_cell.hpp"

#include <fmt/core.h>

#include "doxa/evidence/data/wording.hpp"
#include "doxa/report/numbers.hpp"

namespace doxa {
namespace {

Cell bare_verdict_cell(const PropertyResult& result) {
  if (result.estimate) {
    return {estimate_text(*result.estimate),
            result.verdict == Verdict::Violated && result.is_requirement ? Ink::Bad : Ink::Strong};
  }
  if (result.verdict == Verdict::Vacuous) {
    return {"vacuous", Ink::Doubt};
  }
  if (result.verdict == Verdict::Unknown) {
    return result.observed.empty() ? Cell{"unknown", Ink::Doubt} : Cell{result.observed};
  }
  if (result.quantity && !result.is_requirement) {
    const Quantity& quantity = *result.quantity;
    return {quantity.exact.empty() ? rounded_text(quantity) : quantity.exact, Ink::Strong};
  }
  const bool holds = result.verdict == Verdict::Holds;
  if (!result.is_requirement) {
    return {!result.observed.empty() ? result.observed : holds ? "yes" : "no"};
  }
  return {std::string(to_string(result.verdict)), holds ? Ink::Good : Ink::Bad};
}

}  // namespace

Cell verdict_cell(const PropertyResult& result) {
  std::vector<std::string> qualifiers;
  qualifiers.reserve(result.scopes.size() + 1);
  for (const Scope& scope : result.scopes) {
    qualifiers.push_back(summary_of(scope));
  }
  if (result.vacuity) {
    qualifiers.push_back(summary_of(*result.vacuity));
  }
  Cell cell = bare_verdict_cell(result);
  cell.text += qualifiers.empty() ? "" : fmt::format(" ({})", joined(qualifiers, "; "));
  return cell;
}

}  // namespace doxa
