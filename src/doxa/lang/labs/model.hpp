#pragma once

#include "doxa/lang/labs/options.hpp"
#include "doxa/lang/labs/syntax/term_parser.hpp"
#include "doxa/model/model.hpp"

namespace doxa::labs {

/// Reads, checks and lowers a specification. After an error it throws InputError or returns null.
std::unique_ptr<Model> load_model(const Source& source, Externs externs, Options options,
                                  Diagnostics& diagnostics);

}  // namespace doxa::labs
