#include "doxa/report/text/table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "doxa/base/unicode.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/report/numbers.hpp"

namespace doxa {
namespace {

/// One very long cell should not push every other row off the screen.
constexpr std::size_t widest_column = 32;

std::vector<std::size_t> column_widths(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const std::size_t width = count_characters(printable(row[i].text));
      widths[i] = std::max(widths[i], width > widest_column ? 0 : width);
    }
  }
  return widths;
}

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

std::string table_text(const std::vector<Row>& rows, const TextStyle& style) {
  const std::vector<std::size_t> widths = column_widths(rows);
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool is_last = i + 1 == row.size();
      const std::string cell = padded(printable(row[i].text), is_last ? 0 : widths[i]);
      if (!cell.empty()) {
        line += "  ";
        line += row[i].ink && !row[i].text.empty() ? paint(cell, *row[i].ink, style) : cell;
      }
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

Cell verdict_cell(const PropertyResult& result) {
  std::vector<std::string> qualifiers =
      transformed(result.scopes, [](const Scope& scope) { return summary_of(scope); });
  if (result.vacuity) {
    qualifiers.push_back(summary_of(*result.vacuity));
  }
  Cell cell = bare_verdict_cell(result);
  cell.text += qualifiers.empty() ? "" : fmt::format(" ({})", joined(qualifiers, "; "));
  return cell;
}

}  // namespace doxa
