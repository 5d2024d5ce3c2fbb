#pragma once

#include <string>

#include "doxa/logic/formula.hpp"

namespace doxa {

/// The formula in doxa's syntax, with only the brackets that it needs.
std::string to_string(const Formula& formula);

}  // namespace doxa
