#pragma once

// A model of an API: Java source that is built into doxa, and the C++ behind its native methods.

#include <span>
#include <string_view>

#include "doxa/java/value.hpp"

namespace doxa::java {

class Machine;

/// The receiver, if there is one, is the first argument. A native method never calls Java. It may
/// throw Unsupported.
struct Native {
  std::string_view name;  ///< "java.lang.String.concat". Native methods are not overloaded.
  Value (*function)(Machine& machine, std::span<const Value> arguments) = nullptr;
};

struct LibraryFile {
  std::string_view path;  ///< "java/util/ArrayList.java"
  std::string_view text;
};

struct Library {
  std::span<const LibraryFile> files;
  std::span<const Native> natives;
};

/// java.lang, java.util and the like.
const Library& standard_library();

}  // namespace doxa::java
