#pragma once

#include "doxa/lang/bdi/agent_language.hpp"

namespace doxa::bdi::gwendolen {

AgentLanguage language();

}  // namespace doxa::bdi::gwendolen
