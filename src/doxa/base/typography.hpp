#pragma once

// What word processors, PDF files and web pages do to the text that is copied from them.

#include <string>
#include <string_view>

namespace doxa {

/// UTF-8 text as it looks: every line ends in "\n" and, outside quotes, every space is a plain one
/// and invisible characters are gone.
std::string as_it_looks(std::string_view text);

/// What to type in place of the character that starts `text`. Empty if nothing comes to mind.
std::string hint_for_character(std::string_view text);

}  // namespace doxa
