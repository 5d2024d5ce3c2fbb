#pragma once

#include <string_view>

#include "doxa/model/checks.hpp"

namespace doxa {

/// The name of its result, such as "no-race".
std::string_view to_string(Check check);
/// What it demands, as a sentence.
std::string_view claim_of(Check check);
/// What one of its findings is called, such as "Race".
std::string_view title_of(Check check);

}  // namespace doxa
