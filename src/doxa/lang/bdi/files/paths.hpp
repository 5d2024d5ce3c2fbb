#pragma once

#include <string>

namespace doxa::bdi {

/// In lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);

}  // namespace doxa::bdi
