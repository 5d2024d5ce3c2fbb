#include "doxa/report/result.hpp"

#include <algorithm>

namespace doxa {

double Estimate::share() const {
  return runs == 0 ? 0 : static_cast<double>(successes) / static_cast<double>(runs);
}

std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::Holds) {
    return "holds";
  }
  return verdict == Verdict::Violated ? "violated" : "unknown";
}

Place place_of(const Location& location) {
  if (location.source == nullptr) {
    return {};
  }
  return {location.source->name(), location.line(), location.column()};
}

bool is_finished(const Census& census) {
  return census.complete || (!census.reductions.empty() && census.reason.empty());
}

Verdict overall_verdict(const Report& report) {
  Verdict overall = Verdict::Holds;
  for (const RunResult& run : report.runs) {
    for (const PropertyResult& result : run.results) {
      if (result.is_requirement && result.verdict == Verdict::Violated) {
        return Verdict::Violated;
      }
      if (result.is_requirement && result.verdict == Verdict::Unknown) {
        overall = Verdict::Unknown;
      }
    }
  }
  return overall;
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
