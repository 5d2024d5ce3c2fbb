#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::bdi {

/// Each agent language, and MCAPL's .ail and .jpf files, which can mix them.
std::vector<Language> languages();

}  // namespace doxa::bdi
