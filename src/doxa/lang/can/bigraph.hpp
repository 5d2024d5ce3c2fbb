#pragma once

#include <string>

#include "doxa/lang/can/options.hpp"
#include "doxa/lang/can/program.hpp"

namespace doxa::can {

/// The program with one belief base as a model for BigraphER. Throws InputError unless the program
/// is plain and the options are the defaults.
std::string bigraph_of(const Program& program, const Options& options, const Base& base);

}  // namespace doxa::can
