#include "doxa/api/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_sweep_points = 1000;
constexpr std::size_t most_points_named = 4;

[[noreturn]] void refuse_long_sweep() {
  throw InputError(Diag::Usage, {},
                   fmt::format("a sweep may have at most {} points", most_sweep_points),
                   "narrow the ranges, or list some values, as in n=10,100,1000");
}

std::optional<std::int64_t> sweep_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = error == std::errc() && rest == text.data() + text.size();
  return is_whole ? std::optional(number) : std::nullopt;
}

/// Anything else, such as "at(1,2)" or "../a.env", is for the language to read.
bool looks_like_sweep(const std::string& text) {
  return text.find_first_not_of("0123456789-.,") == std::string::npos &&
         (text.find("..") != std::string::npos || text.find(',') != std::string::npos);
}

std::vector<std::int64_t> sweep_values(const std::string& name, std::string_view text) {
  std::vector<std::int64_t> values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view item = text.substr(start, text.find(',', start) - start);
    start += item.size() + 1;
    const std::size_t dots = item.find("..");
    const auto low = sweep_number(item.substr(0, dots));
    const auto high = dots == std::string_view::npos ? low : sweep_number(item.substr(dots + 2));
    if (!low || !high || *low > *high) {
      throw InputError(
          Diag::Usage, {}, fmt::format("{}={} is not a range of whole numbers", name, text),
          fmt::format("write {0}=2..8 for 2 up to and including 8, or {0}=2,4,8", name));
    }
    for (std::int64_t value = *low;; ++value) {
      if (!contains(values, value)) {
        values.push_back(value);
      }
      if (values.size() > most_sweep_points) {
        refuse_long_sweep();
      }
      if (value == *high) {
        break;
      }
    }
  }
  return values;
}

RunResult without_answers(const RunResult& run) {
  RunResult blank{run.label};
  for (const PropertyResult& result : run.results) {
    blank.results.push_back(
        {result.name, result.formula, result.question, result.is_requirement, result.place});
  }
  return blank;
}

}  // namespace

std::vector<SweepPoint> sweep_points(const std::map<std::string, std::string>& parameters) {
  std::vector<SweepPoint> points(1);
  for (const auto& [name, text] : parameters) {
    if (!looks_like_sweep(text)) {
      continue;
    }
    const std::vector<std::int64_t> values = sweep_values(name, text);
    if (points.size() * values.size() > most_sweep_points) {
      refuse_long_sweep();
    }
    std::vector<SweepPoint> extended;
    for (const SweepPoint& point : points) {
      for (const std::int64_t value : values) {
        extended.emplace_back(point)[name] = value;
      }
    }
    points = std::move(extended);
  }
  return points;
}

ModelRequest request_at(ModelRequest request, const SweepPoint& point) {
  for (const auto& [name, value] : point) {
    request.inputs.parameters[name] = std::to_string(value);
  }
  return request;
}

std::string label_at(const SweepPoint& point, const std::string& own_label) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : point) {
    parts.push_back(fmt::format("{}={}", name, value));
  }
  if (!own_label.empty()) {
    parts.push_back(own_label);
  }
  return joined(parts, ", ");
}

void Sweep::append(RunResult run, const SweepPoint& point) {
  run.own_label = run.label;
  run.label = label_at(point, run.label);
  run.swept = point;
  whole_.runs.push_back(std::move(run));
}

void Sweep::add(const SweepPoint& point, Report part, double seconds) {
  if (points_visited_++ == 0) {
    whole_ = {part.command, part.model, part.inputs};
    whole_.inputs.parameters = parameters_;
    whole_.allowed = part.allowed;
  }
  blank_runs_.clear();
  for (RunResult& run : part.runs) {
    blank_runs_.push_back(without_answers(run));
    run.seconds = seconds;
    append(std::move(run), point);
  }
  std::vector<Diagnostic>& known = whole_.diagnostics;
  for (const Diagnostic& diagnostic : part.diagnostics) {
    const std::size_t index = std::ranges::find(known, diagnostic) - known.begin();
    if (index == known.size()) {
      known.push_back(diagnostic);
      points_by_diagnostic_.emplace_back();
    }
    points_by_diagnostic_[index].push_back(label_at(point));
  }
}

void Sweep::skip(const SweepPoint& point, const Reason& reason) {
  for (RunResult run : blank_runs_) {
    for (PropertyResult& result : run.results) {
      result.reason = reason;
    }
    if (whole_.command == "explore") {
      run.census = Census{false, reason};
    }
    append(std::move(run), point);
  }
}

Report Sweep::finish(double seconds) {
  for (std::size_t i = 0; i < points_by_diagnostic_.size(); ++i) {
    std::vector<std::string>& points = points_by_diagnostic_[i];
    Diagnostic& diagnostic = whole_.diagnostics[i];
    if (points.size() == points_visited_) {
      continue;
    }
    if (const std::size_t count = points.size(); count > most_points_named) {
      points.resize(most_points_named - 1);
      points.push_back(fmt::format("and {} more", count - points.size()));
    }
    diagnostic.message += fmt::format(" (with {})", joined(points, "; "));
  }
  whole_.seconds = seconds;
  return std::move(whole_);
}

}  // namespace doxa
