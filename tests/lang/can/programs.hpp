#pragma once

#include <fmt/core.h>

#include <string>

namespace doxa::testing {

/// A file with one belief base. Its first plan is on line 6.
inline std::string can_program(const std::string& beliefs, const std::string& events,
                               const std::string& plans, const std::string& actions) {
  return fmt::format(
      "// Initial belief bases\n1. {}\n// External events\n{}\n// Plan library\n{}\n"
      "// Actions description\n{}\n",
      beliefs, events, plans, actions);
}

/// `pattern` for each number from 1 to `count`, which is {0}, with the next number as {1}.
inline std::string for_each_number(int count, const std::string& pattern,
                                   const std::string& separator = "\n") {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    text += (i == 1 ? "" : separator) + fmt::format(fmt::runtime(pattern), i, i + 1);
  }
  return text;
}

}  // namespace doxa::testing
