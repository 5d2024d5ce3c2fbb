#include "doxa/report/result.hpp"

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

}  // namespace doxa
