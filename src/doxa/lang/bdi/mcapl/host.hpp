#pragma once

#include "doxa/java/library.hpp"

namespace doxa::bdi::mcapl {

/// Our model of MCAPL's API. The host of a machine that runs it is the table of terms.
const java::Library& api_library();

}  // namespace doxa::bdi::mcapl
