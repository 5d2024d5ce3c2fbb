#include "doxa/report/text/table.hpp"

#include <algorithm>

#include "doxa/base/unicode.hpp"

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

}  // namespace doxa
