#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::ispl {

/// ISPL, the language of MCMAS, with interleaved systems added.
std::vector<Language> languages();

}  // namespace doxa::ispl
