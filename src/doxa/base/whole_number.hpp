#pragma once

#include <cstdint>
#include <string_view>

#include "doxa/base/source.hpp"

namespace doxa {

/// The value that the user gave to the flag or parameter `name`. Throws InputError, placed at
/// `where`, unless `text` is a whole number from `least` to `most`.
std::int64_t whole_number(std::string_view name, std::string_view text, std::int64_t least,
                          std::int64_t most, const Location& where = {});

}  // namespace doxa
