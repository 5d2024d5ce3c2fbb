#pragma once

#include "doxa/lang/can/program.hpp"
#include "doxa/lang/can/syntax/syntax.hpp"

namespace doxa::can {

/// Outside these bounds a program gets a warning.
struct StyleLimits {
  std::size_t min_plans = 2;
  std::size_t max_plans = 100;
  std::size_t min_name_length = 2;
  std::size_t max_name_length = 20;
};

/// The static checks. A file that passes them without an error can be compiled. Returns the
/// names of its beliefs.
std::vector<std::string_view> check(const syntax::File& file, const Source& source,
                                    const StyleLimits& limits, Diagnostics& diagnostics);

/// Warns of each belief base in which no external event has a plan to start with.
void check_start(const Program& program, Diagnostics& diagnostics);

}  // namespace doxa::can
