#pragma once

#include "doxa/java/library.hpp"

namespace doxa::bdi::jason {

/// Our model of Jason's API. It needs jvm::host_library().
const java::Library& api_library();

}  // namespace doxa::bdi::jason
