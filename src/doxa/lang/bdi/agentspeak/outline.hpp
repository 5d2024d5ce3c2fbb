#pragma once

#include <optional>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/model/story.hpp"

namespace doxa::bdi::agentspeak {

/// The beliefs and goals in a local state that this release or 0.1.0 has saved.
std::optional<std::vector<Fact>> outline_of(const Forms& forms, Term local);

}  // namespace doxa::bdi::agentspeak
