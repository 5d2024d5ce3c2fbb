#pragma once

// Loads, checks and explores models in process, as the command line does. Link doxa_api.
//
//   const Checked checked = check_text("agent.can", text, {.formulas = {"AG p"}});
//   EXPECT_EQ(checked.verdicts(), "HHVVH") << checked.messages();

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "doxa/api/check.hpp"
#include "doxa/report/text.hpp"

namespace doxa::testing {

struct Settings {
  std::map<std::string, std::string> parameters;
  std::map<std::string, std::string> flags;  ///< The language's own: {{"--fair", ""}}.
  std::vector<std::string> property_files;
  std::vector<std::string> formulas;
  std::vector<std::string> fairness;
  bool own_properties = true;
  std::string engine = "explicit";
  unsigned threads = 1;
  bool reduce = true;
  std::optional<std::uint64_t> bound;
  Limits limits{.seconds = 120};
};

struct Checked {
  Report report;

  /// False after bad input, which leaves no runs.
  bool loaded() const { return !report.runs.empty(); }

  /// A letter for each result, with a space between runs: "HHV HVV". E is for vacuous, or empty.
  std::string verdicts() const {
    std::string letters;
    for (const RunResult& run : report.runs) {
      letters += letters.empty() ? "" : " ";
      for (const PropertyResult& each : run.results) {
        letters += "HVUE"[static_cast<int>(each.verdict)];
      }
    }
    return letters;
  }

  /// The same with H for E: the value of each formula, however it came by it.
  std::string truths() const {
    std::string letters = verdicts();
    std::ranges::replace(letters, 'E', 'H');
    return letters;
  }

  const PropertyResult& result(std::size_t index, std::size_t run = 0) const {
    return report.runs.at(run).results.at(index);
  }

  Census census(std::size_t run = 0) const { return report.runs.at(run).census.value_or(Census{}); }
  /// Empty unless every state was counted.
  std::string states(std::size_t run = 0) const {
    return run < report.runs.size() && census(run).complete ? census(run).states : "";
  }

  /// Every diagnostic and remark, as standard error would show them.
  std::string messages() const {
    std::string rendered;
    for (const Diagnostic& diagnostic : report.diagnostics) {
      rendered += render(diagnostic);
    }
    return rendered;
  }
  bool mentions(const std::string& words) const {
    return messages().find(words) != std::string::npos;
  }

  /// What `doxa check --verbose` would print.
  std::string text() const { return verdicts_text(report, {.verbose = true}); }
};

/// Without `text`, reads the file. The extension of `path` gives the language.
inline ModelRequest request_for(const std::string& path, std::optional<std::string> text,
                                const Settings& settings = {}) {
  const Inputs inputs{
      {},
      settings.parameters,
      settings.flags,
      settings.property_files,
      settings.formulas,
      settings.fairness,
  };
  return {path, std::move(text), inputs, {}, settings.own_properties};
}

inline CheckOptions options_for(const Settings& settings) {
  return {settings.engine, {settings.threads, settings.reduce, settings.bound}};
}

inline Checked check_loaded(const LoadedFile& file, const Settings& settings = {}) {
  Budget budget(settings.limits);
  return {check(file, options_for(settings), budget)};
}

inline Checked explore_loaded(const LoadedFile& file, const Settings& settings = {}) {
  Budget budget(settings.limits);
  return {explore(file, options_for(settings), budget)};
}

inline Checked check_text(const std::string& name, const std::string& text,
                          const Settings& settings = {}) {
  return check_loaded(LoadedFile(request_for(name, text, settings)), settings);
}

inline Checked check_file(const std::string& path, const Settings& settings = {}) {
  return check_loaded(LoadedFile(request_for(path, std::nullopt, settings)), settings);
}

inline Checked explore_text(const std::string& name, const std::string& text,
                            const Settings& settings = {}) {
  return explore_loaded(LoadedFile(request_for(name, text, settings)), settings);
}

inline Checked explore_file(const std::string& path, const Settings& settings = {}) {
  return explore_loaded(LoadedFile(request_for(path, std::nullopt, settings)), settings);
}

/// Only loads: the result has diagnostics, and never any runs.
inline Checked lint_text(const std::string& name, const std::string& text,
                         const Settings& settings = {}) {
  return {LoadedFile(request_for(name, text, settings)).begin_report("lint")};
}

}  // namespace doxa::testing
