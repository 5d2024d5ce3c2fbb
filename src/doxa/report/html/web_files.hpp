#pragma once

#include <span>
#include <string_view>

namespace doxa::html {

struct WebFile {
  std::string_view name;
  std::string_view text;
};

/// The page, its style and its scripts, which the build copies from ../web.
std::span<const WebFile> web_files();

}  // namespace doxa::html
