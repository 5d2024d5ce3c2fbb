#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::can {

std::vector<Language> languages();

}  // namespace doxa::can
