#pragma once

#include "doxa/lang/bdi/agent_language.hpp"

namespace doxa::bdi::gwendolen {

AgentLanguage language();
AgentLanguage eass_language();

}  // namespace doxa::bdi::gwendolen
