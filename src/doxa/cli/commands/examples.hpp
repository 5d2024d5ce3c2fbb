#pragma once

#include <string>

namespace doxa {

/// The models that come with doxa, each with a line on what it is. Throws InputError if they were
/// not installed.
std::string list_examples();

/// Copies one of them, with the files that it needs, into `folder` or else the working folder, and
/// says how to check it. Throws InputError, before it writes, if that would change an existing
/// file.
std::string copy_example(const std::string& name, const std::string& folder);

}  // namespace doxa
