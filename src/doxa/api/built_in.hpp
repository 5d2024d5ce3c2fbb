#pragma once

#include "doxa/api/check.hpp"

namespace doxa {

/// What check() does with a file that has built-in checks in place of properties.
Report check_built_in(const LoadedFile& file, const CheckOptions& options, Budget& budget);
/// Adds to `run` the saved results of built-in checks on the subject with this number.
void replay_built_in(const LoadedFile& file, std::size_t subject, const RunResult& saved,
                     RunResult& run);

}  // namespace doxa
