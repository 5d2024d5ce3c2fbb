#include "doxa/report/text.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "doxa/report/text/style.hpp"

namespace doxa {
namespace {

std::string mcmas_verdict(const PropertyResult& result) {
  if (result.verdict == Verdict::Unknown) {
    return fmt::format("is UNKNOWN: {}", printable(summary_of(result.reason)));
  }
  return fmt::format("is {} in the model", result.verdict == Verdict::Violated ? "FALSE" : "TRUE");
}

}  // namespace

std::string mcmas_text(const Report& report) {
  std::string text;
  for (const RunResult& run : report.runs) {
    for (std::size_t i = 0; i < run.results.size(); ++i) {
      text += fmt::format("  Formula number {}: {}, {}\n", i + 1, printable(run.results[i].formula),
                          mcmas_verdict(run.results[i]));
    }
    text += fmt::format("done, {} formulae successfully read and checked\n", run.results.size());
    text += fmt::format("execution time = {:.3f}\n", report.seconds);
    if (run.census && run.census->complete) {
      text += fmt::format("number of reachable states = {:g}\n",
                          std::strtod(run.census->states.c_str(), nullptr));
    }
  }
  return text;
}

}  // namespace doxa
