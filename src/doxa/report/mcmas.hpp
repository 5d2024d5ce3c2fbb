#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"

namespace doxa {

/// The result lines that scripts written for MCMAS look for.
std::string mcmas_text(const Report& report);

}  // namespace doxa
