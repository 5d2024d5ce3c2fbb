#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "doxa/base/source.hpp"

namespace doxa::java {

struct ClassPath {
  std::string main_class;
  std::vector<std::string> roots;  ///< As in LinkRequest.
};

/// Looks for the source of a class under each of `folders`, and under their usual source folders.
/// Throws InputError.
ClassPath find_class(const std::string& name, const Location& named_at,
                     const std::vector<std::filesystem::path>& folders);
/// For the class that a file is named after. Throws InputError if the file is not in the folder of
/// its package.
ClassPath class_path_of(const Source& file);

/// The bytes of a file that may not matter; none if it cannot be read or is too large.
std::string peek_at_file(const std::filesystem::path& path);

}  // namespace doxa::java
