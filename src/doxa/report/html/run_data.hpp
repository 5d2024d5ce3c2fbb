#pragma once

#include <span>

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"
#include "doxa/report/html/data.hpp"

namespace doxa::html {

/// What the runs of one page have in common.
struct Shared {
  StringTable strings;
  Excerpts excerpts;
  std::vector<std::string> outlines;  ///< The graphs that wait for a layout.
  double survey_seconds = 0;          ///< Spent on exploring for the page's own sake.
};

/// The page's data for one model. `seconds` is how long the command has taken so far.
Data run_data(const RunResult& run, const StateSpace& space, std::span<const Property> properties,
              const Sources& sources, double seconds, Shared& shared);

}  // namespace doxa::html
