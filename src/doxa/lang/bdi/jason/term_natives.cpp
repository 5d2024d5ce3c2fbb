#include "doxa/lang/bdi/jason/term_natives.hpp"

namespace doxa::bdi::jason {

std::span<const java::LibraryFile> api_files();

const java::Library& api_library() {
  static const java::Library library{api_files(), {}};
  return library;
}

}  // namespace doxa::bdi::jason
