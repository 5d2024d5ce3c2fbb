#pragma once

// An open sum is arithmetic that has no value, because a variable in it is free. Jason passes it on
// as it was written, and so loses the values of its other variables; doxa keeps them. These find
// where that could matter.

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/unifier.hpp"

namespace doxa::bdi::agentspeak {

inline constexpr const char* open_sum_doubt =
    "the program passes on arithmetic with a free variable, and Jason forgets the values of the "
    "other variables in it; write those out, or work them out first";

/// Whether a sum in this part of a plan has both a free variable and one with a value.
bool has_half_bound_sum(Terms& terms, const Unifier& unifier, Term written);
/// Whether one in this term could come to that.
bool has_sum_of_variables(const Terms& terms, Term written);
/// Whether a value has an open sum that is not part of a plan, a body, a trigger or a rule.
bool has_sum_outside_code(const Forms& forms, Term value);

}  // namespace doxa::bdi::agentspeak
