#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/java/library.hpp"

namespace doxa::java {

struct Node;

using MethodId = std::uint32_t;

struct LinkRequest {
  /// Searched first, so that a copy of an API's own source beside a project is never read.
  std::vector<const Library*> libraries;
  /// Folders under which the class a.b.C is the file a/b/C.java.
  std::vector<std::string> roots;
  /// By a top-level class's full name, the file that declares it. These come before `roots`.
  std::map<std::string, std::string> class_files = {};
  /// Users' files that are not on disk, by paths such as "a/b/C.java". They come before `roots`.
  std::map<std::string, std::string> texts;
  /// Packages that are never read from `roots`: what the libraries lack there is unsupported.
  /// "a.b" is that package alone, and "a.b.*" those under it as well.
  std::vector<std::string> modelled_packages;
  /// One compilation unit, which counts as a library's. Its static methods are the entry points.
  std::string entry_source;
  Location named_at;  ///< Where an error is placed that has no place in a user's Java file.
  /// Classes of which every method is compiled, reachable or not, so that tests can find its traps.
  std::vector<std::string> whole_classes;
  /// A class that the entry source makes without arguments, and the library's type that it must
  /// have. If it cannot be made so, that is an error.
  std::string main_class = {};
  std::string main_supertype = {};
  /// How long a thread sleeps does not matter, so what decides only that can be left out.
  bool is_untimed = false;
  /// Where the program runs. It can read the files under this folder; without one, none.
  std::string working_folder = {};
  /// For what an API does by reflection: the source of more members for a class that is being read.
  std::function<std::string(const Node& declaration)> added_members = {};
};

/// A statement that stops a run as unsupported.
struct Trap {
  std::string message;
  Location location;
};

/// Classes and their bytecode. It is complete once it is made, and threads share it. What it
/// numbers depends only on the sources, so that a snapshot means the same in another process.
class Program {
 public:
  /// Reads and compiles all that the entry points can reach. Users' files go into `sources`. Throws
  /// InputError for text that is not Java; what is only unsupported stops a run that reaches it.
  Program(const LinkRequest& request, Sources& sources);
  ~Program();

  /// A static method of the entry source, by its simple name.
  MethodId entry(std::string_view name) const;
  /// Whether a method of this name in a user's class can be reached.
  bool has_user_method(std::string_view name) const;
  /// Whether a method such as "a.b.C.run" or "a.b.C$Inner.run" can be reached, in any overload.
  bool reaches(std::string_view method) const;
  /// The string literals in the users' code that can be reached.
  const std::set<std::string>& user_strings() const;
  std::vector<Trap> traps() const;

  struct Contents;
  const Contents& contents() const { return *contents_; }

 private:
  std::unique_ptr<Contents> contents_;
};

}  // namespace doxa::java
