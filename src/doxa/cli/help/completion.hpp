#pragma once

#include <string>

namespace doxa {

// Scripts that complete doxa's commands, flags, their values and the names of files.

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace doxa
