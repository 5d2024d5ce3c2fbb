#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::labs {

std::vector<Language> languages();

}  // namespace doxa::labs
