#pragma once

#include <span>

#include "doxa/lang/can/program.hpp"
#include "doxa/lang/can/syntax/syntax.hpp"

namespace doxa::can {

/// The program of a file that has passed the static checks. Saved states hold the indices that this
/// gives to beliefs, plans and codes, so their order is part of that format.
Program compile(const syntax::File& file, std::span<const std::string_view> beliefs);

}  // namespace doxa::can
