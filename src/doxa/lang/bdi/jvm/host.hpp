#pragma once

#include "doxa/java/library.hpp"

namespace doxa::bdi::jvm {

/// The class doxa.terms.Host. The host of a machine that runs it is the table of terms.
const java::Library& host_library();

}  // namespace doxa::bdi::jvm
