#pragma once

#include "doxa/lang/bdi/agent_language.hpp"

namespace doxa::bdi::goal {

AgentLanguage language();

}  // namespace doxa::bdi::goal
