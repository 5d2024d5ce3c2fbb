#pragma once

#include <string>

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::mcapl {

/// Gives the setup the environment of this class, or of the class in this .java file. Call it after
/// the agents have been added. Throws InputError.
void load_java_environment(const std::string& name, const Location& named_at,
                           const LoadRequest& request, Setup& setup);

}  // namespace doxa::bdi::mcapl
