#include "doxa/evidence/data/report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa {

double Estimate::share() const {
  return runs == 0 ? 0 : static_cast<double>(successes) / static_cast<double>(runs);
}

std::string_view to_string(Verdict verdict) {
  static constexpr std::string_view words[] = {"holds", "violated", "unknown", "vacuous"};
  return words[static_cast<int>(verdict)];
}

std::string_view to_string(Hazard::Kind kind) {
  static constexpr std::string_view words[] = {"warning", "overflow", "fault", "cutoff"};
  return words[static_cast<int>(kind)];
}

std::string_view to_string(DefectResult::Timing timing) {
  static constexpr std::string_view words[] = {"any", "realistic", "unusual", "unusual-so-far"};
  return words[static_cast<int>(timing)];
}

Place place_of(const Location& location) {
  if (location.source == nullptr) {
    return {};
  }
  return {location.source->name(), location.line(), location.column()};
}

std::vector<Obstacle> obstacles_of(const RunResult& run, const Allowances& allowed) {
  std::vector<Obstacle> obstacles;
  for (const RemarkResult& remark : run.remarks) {
    if (allowed.bars(remark.kind)) {
      const std::string kind(to_string(remark.kind));
      obstacles.push_back({kind, remark.diagnostic.message, remark.diagnostic.subject,
                           fmt::format("--allow {} accepts it", kind), &remark});
    }
  }
  if (run.unsurveyed) {
    const std::string text =
        "faults and overflows are not ruled out: " + summary_of(run.unsurveyed);
    obstacles.push_back(
        {"unknown", text, text, "raise the limit, or do without that by --allow fault,overflow"});
  }
  return obstacles;
}

Verdict overall_verdict(const Report& report) {
  bool is_open = false;
  bool is_vacuous = false;
  for (const RunResult& run : report.runs) {
    is_open = is_open || !obstacles_of(run, report.allowed).empty();
    for (const PropertyResult& result : run.results) {
      if (result.is_requirement && result.verdict == Verdict::Violated) {
        return Verdict::Violated;
      }
      is_open = is_open || result.verdict == Verdict::Unknown;
      is_vacuous = is_vacuous || (result.verdict == Verdict::Vacuous && !report.allowed.vacuous);
    }
  }
  if (is_open) {
    return Verdict::Unknown;
  }
  return is_vacuous ? Verdict::Vacuous : Verdict::Holds;
}

std::size_t count_misfits(const Report& report) {
  const auto is_misfit = [](const auto& entry) { return entry.misfit.has_value(); };
  std::size_t count = 0;
  for (const RunResult& run : report.runs) {
    count += std::ranges::count_if(run.results, is_misfit);
    count += std::ranges::count_if(run.remarks, is_misfit);
  }
  return count;
}

}  // namespace doxa
