#pragma once

#include "doxa/java/library.hpp"

namespace doxa::bdi::mcapl {

std::span<const java::LibraryFile> api_files();

/// Our model of MCAPL's API. It needs jvm::host_library().
inline const java::Library& api_library() {
  static const java::Library library{api_files(), {}};
  return library;
}

}  // namespace doxa::bdi::mcapl
