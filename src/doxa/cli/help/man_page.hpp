#pragma once

#include <string>

namespace doxa {

/// doxa(1), in roff.
std::string man_page();

}  // namespace doxa
