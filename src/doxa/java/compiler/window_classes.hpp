#pragma once

// The classes of AWT, Swing and JFreeChart. Most have no model and are known only by name: they
// are "unlisted", in that nothing lists their members. See inert_calls.cpp.

#include <string_view>

namespace doxa::java {

/// Whether this full name lies in a package that only draws, and is no exception to that.
bool only_draws(std::string_view name);

enum class WindowClass { None, Plain, Component };

/// What an import on demand of this package would find.
WindowClass window_class(std::string_view package, std::string_view name);

}  // namespace doxa::java
