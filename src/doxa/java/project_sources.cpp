// Gradle and Ant hand javac every file under their source folders, so a class is where a file
// declares it, whatever that file and its folder are called. Hence an index of all declarations.

#include "doxa/java/project_sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "doxa/base/diagnostics.hpp"
#include "doxa/java/class_path.hpp"
#include "doxa/java/limits.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

namespace fs = std::filesystem;

/// Those of Jason's and JaCaMo's templates, and of Gradle and Maven. The most specific come first.
constexpr std::string_view usual_roots[] = {"src/java", "src/env/java", "src/env", "src/agt/java",
                                            "src/agt",  "src/int",      "src/org", "src/main/java",
                                            "src/main", "java",         "src"};

std::string path_of(std::string_view name) {
  std::string path(name);
  std::ranges::replace(path, '.', '/');
  return path;
}

/// The strings after each srcDir or srcDirs of a Gradle script, on its line or in its brackets.
std::vector<std::string> declared_roots(std::string_view script) {
  std::vector<std::string> roots;
  for (std::size_t at = 0; (at = script.find("rcDir", at)) != std::string_view::npos;) {
    const std::size_t line = script.rfind('\n', at) + 1;
    const bool is_comment = script.substr(line, at - line).find("//") != std::string_view::npos;
    for (int open = 0; at < script.size() && (open > 0 || script[at] != '\n'); ++at) {
      const char c = script[at];
      open += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      if (c == '}' || script.substr(at).starts_with("//")) {
        break;
      }
      const std::size_t length = c == '"' || c == '\'' ? match_quoted(script.substr(at)) : 0;
      if (length > 0 && !is_comment) {
        roots.emplace_back(script.substr(at + 1, length - 2));
      }
      at += std::max<std::size_t>(length, 1) - 1;
    }
  }
  return roots;
}

}  // namespace

ProjectSources::ProjectSources(const fs::path& folder, const std::vector<std::string>& class_path) {
  const fs::path home = folder.empty() ? "." : folder;
  add_roots_of_build(home);
  add_root(home);
  // A project file may itself lie among the sources, as in src/main/resources.
  std::error_code ignored;
  fs::path above = fs::weakly_canonical(home, ignored);
  fs::path way_up = home;
  for (int level = 0; level < 3 && above.has_relative_path(); ++level) {
    way_up /= "..";
    if (above.filename() == "src") {
      add_roots_of_build(way_up);
      break;
    }
    above = above.parent_path();
  }
  for (const std::string& entry : class_path) {
    // An entry may be a pattern, as in lib/**/*.jar.
    const fs::path path = home / entry.substr(0, entry.find('*'));
    if (fs::is_regular_file(path, ignored)) {
      compiled_.push_back(path.lexically_normal().string());
    }
    add_root(path);
  }
  std::size_t budget = max_project_files;
  for (const std::string& root : roots_) {
    walk(root, budget);
  }
}

void ProjectSources::add_root(const fs::path& root) {
  std::error_code ignored;
  const auto is_same = [&](const std::string& known) {
    return fs::equivalent(known, root, ignored);
  };
  if (fs::is_directory(root, ignored) && std::ranges::none_of(roots_, is_same)) {
    roots_.push_back(root.lexically_normal().string());
  }
}

void ProjectSources::add_roots_of_build(const fs::path& folder) {
  for (const char* script : {"build.gradle", "build.gradle.kts"}) {
    for (const std::string& root : declared_roots(peek_at_file(folder / script))) {
      add_root(folder / root);
    }
  }
  for (const std::string_view root : usual_roots) {
    add_root(folder / root);
  }
}

void ProjectSources::walk(const fs::path& root, std::size_t& budget) {
  // Breadth first and in the order of names: of two declarations, the nearer one counts.
  std::error_code error;
  for (std::deque<fs::path> folders{root}; !folders.empty(); folders.pop_front()) {
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folders.front(), error);
         !error && next != fs::directory_iterator() && budget > 0; next.increment(error)) {
      entries.push_back(*next);
      --budget;
    }
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const fs::path path = entry.path().lexically_normal();
      if (path.filename().string().starts_with('.')) {
        continue;
      }
      if (entry.is_directory(error)) {
        if (!entry.is_symlink(error)) {
          folders.push_back(path);
        }
      } else if (path.extension() == ".java") {
        add_source(path);
      } else if (path.extension() == ".class" || path.extension() == ".jar") {
        compiled_.push_back(path.string());
      }
    }
  }
}

void ProjectSources::add_source(const fs::path& file) {
  if (seen_.insert(file.string()).second) {
    for (std::string& name : top_level_classes(peek_at_file(file))) {
      class_files_.emplace(std::move(name), file.string());
    }
  }
}

bool ProjectSources::has_source(std::string_view name) const {
  return class_files_.contains(std::string(name.substr(0, name.find('$'))));
}

std::string ProjectSources::compiled_file(std::string_view name) const {
  const std::string file = path_of(name) + ".class";
  // A jar's directory spells the names of its files without compression.
  const auto found = std::ranges::find_if(compiled_, [&](const std::string& path) {
    return path.ends_with(".jar") ? peek_at_file(path).find(file) != std::string::npos
                                  : ("/" + path).ends_with("/" + file);
  });
  return found == compiled_.end() ? "" : *found;
}

std::string ProjectSources::require(const std::string& name, const Location& named_at) const {
  if (has_source(name)) {
    std::string spelt = name;
    std::ranges::replace(spelt, '$', '.');
    return spelt;
  }
  const std::string message = fmt::format("cannot find the source of the class {}", name);
  if (const std::string compiled = compiled_file(name); !compiled.empty()) {
    throw InputError(
        Diag::Unreadable, named_at, message,
        fmt::format("'{}' has it only in compiled form; put its .java file under src/java",
                    compiled));
  }
  const std::string simple_name = "." + name.substr(name.rfind('.') + 1);
  for (const auto& [declared, file] : class_files_) {
    if (("." + declared).ends_with(simple_name)) {
      throw InputError(Diag::Unreadable, named_at, message,
                       fmt::format("'{}' declares {}", file, declared));
    }
  }
  throw InputError(Diag::Unreadable, named_at, message,
                   "no .java file declares it in the project's folder, or in the folders that "
                   "its build.gradle or its classpath names");
}

}  // namespace doxa::java
