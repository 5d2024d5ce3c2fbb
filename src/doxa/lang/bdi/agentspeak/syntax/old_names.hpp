#pragma once

#include <string_view>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"

namespace doxa::bdi::agentspeak {

/// What an internal action of Jason 0.9 is called now; or else the name itself. An argument that
/// the new name stands for is taken from the operands.
std::string_view present_name(const Forms& forms, std::string_view name,
                              std::vector<Term>& operands);

}  // namespace doxa::bdi::agentspeak
