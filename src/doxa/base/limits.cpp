#include "doxa/base/limits.hpp"

#include <fmt/core.h>

#include "doxa/base/diagnostics.hpp"

namespace doxa {

void check_nesting(std::size_t depth, const Location& where) {
  if (depth > max_nesting) {
    throw InputError(Diag::Limit, where,
                     fmt::format("this is nested more than {} levels deep", max_nesting));
  }
}

void check_count(std::size_t count, std::size_t limit, std::string_view things,
                 const Location& where) {
  if (count > limit) {
    throw InputError(Diag::Limit, where, fmt::format("there can be at most {} {}", limit, things));
  }
}

}  // namespace doxa
