#pragma once

#include <memory>

#include "doxa/lang/bdi/environment.hpp"
#include "doxa/lang/bdi/environment/script.hpp"

namespace doxa::bdi::env {

/// The environment that an .env file describes. Its world is a set of ground facts.
std::shared_ptr<const Environment> make_scripted_environment(Script script);

}  // namespace doxa::bdi::env
