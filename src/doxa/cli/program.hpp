#pragma once

#include <string>
#include <vector>

namespace doxa {

/// Does what the words of a command line ask, and returns the exit status.
int run_program(const std::vector<std::string>& words);

}  // namespace doxa
