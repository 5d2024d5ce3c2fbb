#pragma once

#include "doxa/lang/bdi/agent_language.hpp"

namespace doxa::bdi::agentspeak {

AgentLanguage language();

}  // namespace doxa::bdi::agentspeak
