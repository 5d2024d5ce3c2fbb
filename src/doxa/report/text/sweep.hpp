#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

bool is_sweep(const Report& report);
/// One table, with a row for each point of the sweep, and a column for each count and property.
std::string sweep_table(const Report& report, const TextStyle& style);

}  // namespace doxa
