#pragma once

#include "doxa/api/load.hpp"

namespace doxa {

/// The request that loads a model as it was loaded for `saved`, except where `given` says
/// otherwise. A file of properties that can no longer be found is left out.
ModelRequest request_for_replay(ModelRequest given, const Report& saved);

/// Re-executes all the evidence in `saved`. The report has the results and remarks that had any,
/// each with the part that still fits, and with its `misfit` if that is not the whole.
Report replay(const LoadedFile& file, const Report& saved);

}  // namespace doxa
