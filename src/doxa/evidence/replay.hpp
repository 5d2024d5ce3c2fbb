#pragma once

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// Checks saved evidence against the subject as it is now. The result has the results and remarks
/// that had any, each with the part that still fits, and with its `misfit` if that is not the
/// whole. `schema` is that of the saved results.
RunResult replay_run(const RunResult& saved, const Subject& subject, int schema);

}  // namespace doxa
