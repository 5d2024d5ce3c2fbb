#pragma once

// The words for what qualifies a verdict. A code is for programs, and never changes.

#include <string>
#include <string_view>

#include "doxa/model/reason.hpp"
#include "doxa/model/scope.hpp"
#include "doxa/model/vacuity.hpp"

namespace doxa {

/// That of its root cause.
std::string_view code_of(const Reason& reason);
/// "the time limit of 10 s was reached". Empty for none.
std::string summary_of(const Reason& reason);

std::string_view to_string(Scope::Kind kind);
/// "scheduler on-change".
std::string summary_of(const Scope& scope);

std::string_view to_string(Vacuity::Kind kind);
/// "no fair run", for the verdict's own line.
std::string summary_of(const Vacuity& vacuity);
std::string explanation_of(const Vacuity& vacuity);
/// What to try. May be empty.
std::string advice_on(const Vacuity& vacuity);

}  // namespace doxa
