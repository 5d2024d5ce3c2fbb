#pragma once

#include "doxa/driver/attempt.hpp"

namespace doxa {

/// Gives the job to the engine that its options name or, for "auto", to those that suit it. Throws
/// InputError if the named engine does not exist or cannot do the job.
void run_engines(const Job& job);

}  // namespace doxa
