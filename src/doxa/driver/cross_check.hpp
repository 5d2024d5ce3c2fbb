#pragma once

#include "doxa/driver/portfolio.hpp"

namespace doxa {

/// Decides again, in another way, each property that the job has decided, and records who confirmed
/// it. Warns of those that no second way could decide. Throws InternalError if a verdict, a value
/// or the number of states differs.
void cross_check(const Job& job, const Portfolio& portfolio);

}  // namespace doxa
