#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

struct Cell {
  std::string text;
  std::optional<Ink> ink;
};

using Row = std::vector<Cell>;

/// Indented rows whose columns line up. The last cell of a row takes no part in that.
std::string table_text(const std::vector<Row>& rows, const TextStyle& style);

/// The answer in a word or a number: "violated", "yes", "0.81". Its scopes, and why it is vacuous,
/// follow in brackets.
Cell verdict_cell(const PropertyResult& result);

}  // namespace doxa
