#include <vector>

#include "doxa/java/library.hpp"
#include "doxa/java/natives/natives.hpp"

namespace doxa::java {

/// CMake writes it from the folder library/.
std::span<const LibraryFile> standard_library_files();

const Library& standard_library() {
  static const std::vector<Native> methods = [] {
    std::vector<Native> all;
    for (const auto group : {natives::string_natives(), natives::number_natives(),
                             natives::class_natives(), natives::file_natives()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  static const Library library{standard_library_files(), methods};
  return library;
}

}  // namespace doxa::java
