#pragma once

#include "doxa/driver/defect_board.hpp"
#include "doxa/model/engine.hpp"

namespace doxa {

struct BuiltInSettings {
  std::vector<Check> checks;
  EngineOptions options;
  TellingOptions telling;
  ActivityListener on_activity;
  DefectListener on_defect;
};

/// Runs a model's built-in checks until they are decided or a limit comes. `realistic` is the same
/// model under its timing flag, or null.
RunResult run_built_in_checks(const Subject& subject, const Subject* realistic,
                              const BuiltInSettings& settings, Budget& budget);

}  // namespace doxa
