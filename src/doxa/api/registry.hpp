#pragma once

#include <string_view>
#include <vector>

#include "doxa/model/engine.hpp"

namespace doxa {

/// Those of every folder under lang/ and engine/.
const std::vector<Language>& registered_languages();
const std::vector<Engine>& registered_engines();

std::string_view version();

}  // namespace doxa
