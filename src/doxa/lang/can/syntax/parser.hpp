#pragma once

#include "doxa/lang/can/syntax/syntax.hpp"

namespace doxa::can {

/// Reads a .can file in any of its dialects. After an error it goes on at the next statement.
syntax::File parse(const Source& source, Diagnostics& diagnostics);

}  // namespace doxa::can
