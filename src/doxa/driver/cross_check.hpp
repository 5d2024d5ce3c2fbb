#pragma once

#include "doxa/api/load.hpp"
#include "doxa/api/options.hpp"

namespace doxa {

/// Decides again, in another way, each property that the report's last run decided, and records
/// who confirmed it. Warns of those that no second way could decide. Throws InternalError if a
/// verdict, a value or the number of states differs.
void cross_check(const Subject& subject, const CheckOptions& options, Budget& budget,
                 Report& report);

}  // namespace doxa
