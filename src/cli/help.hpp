#pragma once

#include <string>

#include "doxa/cli/invocation.hpp"

namespace doxa {

std::string program_help();
std::string command_help(Command command);

}  // namespace doxa
