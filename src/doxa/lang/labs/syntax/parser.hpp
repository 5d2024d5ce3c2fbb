#pragma once

#include "doxa/lang/labs/syntax/term_parser.hpp"

namespace doxa::labs {

/// Reads a whole file. Throws InputError at the first fault of syntax.
Specification parse(const Source& source, const Externs& externs, Diagnostics& diagnostics);

}  // namespace doxa::labs
