#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::omas {

std::vector<Language> languages();

}  // namespace doxa::omas
