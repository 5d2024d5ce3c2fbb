#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "doxa/base/source.hpp"

namespace doxa::java {

/// The Java source of a Jason or JaCaMo project, wherever its build would compile it from.
class ProjectSources {
 public:
  /// `folder` holds the project file. `class_path` is what that file lists, relative to it.
  explicit ProjectSources(const std::filesystem::path& folder,
                          const std::vector<std::string>& class_path = {});

  /// For LinkRequest::roots and LinkRequest::class_files.
  const std::vector<std::string>& roots() const { return roots_; }
  const std::map<std::string, std::string>& class_files() const { return class_files_; }

  /// A nested class is written Outer$Inner, and counts as there if the outer one is.
  bool has_source(std::string_view name) const;
  /// The .class or .jar file that holds this class; empty if none does.
  std::string compiled_file(std::string_view name) const;
  /// The name as Java source spells it. Throws InputError, with the reason, if it has no source.
  std::string require(const std::string& name, const Location& named_at) const;

 private:
  void add_root(const std::filesystem::path& root);
  void add_roots_of_build(const std::filesystem::path& folder);
  void walk(const std::filesystem::path& root, std::size_t& budget);
  void add_source(const std::filesystem::path& file);

  std::vector<std::string> roots_;
  std::map<std::string, std::string> class_files_;
  std::set<std::string> seen_;         ///< The source files.
  std::vector<std::string> compiled_;  ///< The .class and .jar files.
};

}  // namespace doxa::java
