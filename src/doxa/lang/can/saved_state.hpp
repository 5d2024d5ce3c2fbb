#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "doxa/lang/can/layout.hpp"

namespace doxa::can {

/// The state as text that is free of interned ids. It numbers beliefs, plans and codes as the
/// program does, so it stays short however large they are.
std::string save_state(const Layout& layout, const Word* state);

/// Nothing unless `text` is what save_state() gives for a well-formed state.
std::optional<Layout::Words> load_state(Layout& layout, std::string_view text);

}  // namespace doxa::can
