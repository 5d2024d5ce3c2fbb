#include "doxa/report/text/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/unicode.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

/// A property with a longer name is headed by a number, which a legend explains.
constexpr std::size_t longest_column_heading = 24;
constexpr std::size_t most_heading_characters = 80;

/// Collects a table column by column.
class SweepTable {
 public:
  explicit SweepTable(const std::vector<RunResult>& runs) : runs_(runs), rows_(runs.size() + 1) {}

  /// A column without any content is left out.
  template <typename CellOf>
  void add_column(const std::string& heading, CellOf cell_of, bool is_numeric = true) {
    Row column{{heading, Ink::Strong}};
    std::size_t width = 0;
    for (const RunResult& run : runs_) {
      width = std::max(width, column.emplace_back(cell_of(run)).text.size());
    }
    if (width == 0) {
      return;
    }
    width = std::max(width, heading.size());
    for (std::size_t i = 0; i < column.size(); ++i) {
      std::string& text = column[i].text;
      text = fmt::format("{:>{}}", text.empty() ? "-" : text, is_numeric ? width : 0);
      rows_[i].push_back(std::move(column[i]));
    }
  }

  const std::vector<Row>& rows() const { return rows_; }

 private:
  const std::vector<RunResult>& runs_;
  std::vector<Row> rows_;
};

Cell count_cell(const RunResult& run, std::string Census::* count) {
  if (!run.census || ((*run.census).*count).empty()) {
    return {};
  }
  const std::string digits = grouped((*run.census).*count);
  if (run.census->complete) {
    return {digits};
  }
  return {run.census->is_finished() ? digits + '*' : ">= " + digits};
}

/// A property is known by its name and by how many before it have the same.
using PropertyKey = std::pair<std::string, std::size_t>;

std::vector<PropertyKey> property_keys(const RunResult& run) {
  std::map<std::string, std::size_t> seen;
  return transformed(run.results, [&](const PropertyResult& result) {
    return PropertyKey{result.name, seen[result.name]++};
  });
}

/// Returns the legend.
std::string add_property_columns(SweepTable& table, const std::vector<RunResult>& runs) {
  std::vector<PropertyKey> all;
  std::size_t characters = 0;
  for (const RunResult& run : runs) {
    for (const PropertyKey& key : property_keys(run)) {
      if (!contains(all, key)) {
        all.push_back(key);
        characters += count_characters(key.first) + 2;
      }
    }
  }
  const bool is_numbered =
      characters > most_heading_characters || std::ranges::any_of(all, [](const PropertyKey& key) {
        return count_characters(key.first) > longest_column_heading;
      });
  std::string legend;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto cell_of = [&](const RunResult& run) {
      const std::vector<PropertyKey> keys = property_keys(run);
      const std::size_t index = std::ranges::find(keys, all[i]) - keys.begin();
      return index < keys.size() ? verdict_cell(run.results[index]) : Cell{};
    };
    const std::string number = fmt::format("({})", i + 1);
    table.add_column(is_numbered ? number : all[i].first, cell_of, false);
    legend += is_numbered ? fmt::format("  {} {}\n", number, printable(all[i].first)) : "";
  }
  return legend;
}

}  // namespace

bool is_sweep(const Report& report) {
  return !report.runs.empty() && !report.runs.front().swept.empty();
}

std::string sweep_table(const Report& report, const TextStyle& style) {
  SweepTable table(report.runs);
  for (const auto& parameter : report.runs.front().swept) {
    table.add_column(parameter.first, [&](const RunResult& run) {
      return Cell{std::to_string(run.swept.at(parameter.first))};
    });
  }
  table.add_column("model", [](const RunResult& run) { return Cell{run.own_label}; }, false);
  const auto add_counts = [&](const std::string& heading, std::string Census::* count) {
    table.add_column(heading, [&](const RunResult& run) { return count_cell(run, count); });
  };
  add_counts("states", &Census::states);
  if (report.command == "explore") {
    add_counts("transitions", &Census::transitions);
    add_counts("deadlocks", &Census::deadlocks);
  }
  if (!style.quiet) {
    table.add_column("seconds", [](const RunResult& run) {
      return Cell{fmt::format("{:.2f}", run.seconds), Ink::Faint};
    });
  }
  std::string legend = add_property_columns(table, report.runs);

  std::vector<std::string> reductions;
  for (const RunResult& run : report.runs) {
    for (const std::string& reduction : run.census.value_or(Census{}).reductions) {
      add_once(reductions, reduction);
    }
  }
  legend += reductions.empty() ? "" : fmt::format("  * after {}\n", listed(reductions));
  return fmt::format("{}\n{}{}{}", paint(printable(report.model), Ink::Strong, style),
                     table_text(table.rows(), style), legend.empty() ? "" : "\n", legend);
}

}  // namespace doxa
