#include "doxa/java/class_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <ranges>
#include <sstream>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/limits.hpp"
#include "doxa/base/scanner.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::java {
namespace {

namespace fs = std::filesystem;

/// Those of plain projects, of Gradle and Maven, of Jason, and of MCAPL.
constexpr std::string_view source_folders[] = {
    "",         "src",          "java",        "src/java",  "src/main/java", "src/env",
    "src/main", "src/examples", "src/classes", "src/tests", "src/test/java"};

bool is_class_name(std::string_view name) {
  return std::ranges::all_of(std::views::split(name, '.'), [](const auto& range) {
    const std::string_view part(range.begin(), range.end());
    const auto fits = [](unsigned char c) {
      return std::isalnum(c) || c == '_' || c == '$' || c > 127;
    };
    return !part.empty() && match_integer(part) == 0 && std::ranges::all_of(part, fits);
  });
}

/// With the other source folders of the project that `root` is one of.
std::vector<std::string> roots_beside(const fs::path& root) {
  std::error_code ignored;
  std::vector<std::string> roots = {root.empty() ? "." : root.string()};
  const fs::path whole = fs::absolute(roots[0], ignored).lexically_normal() / "";
  for (const std::string_view own : source_folders | std::views::drop(1)) {
    const std::string ending = fmt::format("/{}/", own);
    if (!whole.string().ends_with(ending)) {
      continue;
    }
    const fs::path project = whole.string().substr(0, whole.string().size() - ending.size() + 1);
    for (const std::string_view other : source_folders | std::views::drop(1)) {
      if (other != own && fs::is_directory(project / other, ignored)) {
        roots.push_back((project / other).string());
      }
    }
  }
  return roots;
}

}  // namespace

ClassPath find_class(const std::string& name, const Location& named_at,
                     const std::vector<fs::path>& folders) {
  if (name.empty() || !is_class_name(name)) {
    throw InputError(Diag::Syntax, named_at, fmt::format("'{}' is not the name of a class", name));
  }
  // A nested class is Outer$Inner, and is in the file of the outer one.
  std::string file = name.substr(0, name.find('$'));
  std::ranges::replace(file, '.', '/');
  file += ".java";
  std::string main_class = name;
  std::ranges::replace(main_class, '$', '.');
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    for (const std::string_view inner : source_folders) {
      const fs::path root = inner.empty() ? folder : folder / inner;
      if (fs::is_regular_file(root / file, ignored)) {
        return {main_class, roots_beside(root)};
      }
    }
  }
  throw InputError(Diag::Unreadable, named_at,
                   fmt::format("cannot find the source of the class {}", name),
                   fmt::format("{} is sought beside this file, from each folder above it, and "
                               "under their src folders",
                               file));
}

std::string peek_at_file(const fs::path& path) {
  std::error_code error;
  std::ostringstream text;
  if (fs::is_regular_file(path, error) && fs::file_size(path, error) <= max_file_bytes) {
    text << std::ifstream(path).rdbuf();
  }
  return std::move(text).str();
}

ClassPath class_path_of(const Source& file) {
  Diagnostics later;  // The compiler reports them.
  const ScannerRules rules{.symbols = {".", ";"}, .line_comments = {"//"}, .block_comments = true};
  const std::string_view text = file.text();
  TokenCursor tokens(tokenize(file.at(0, std::min(text.find('{'), text.size())), rules, later));
  std::vector<Token> package;
  for (bool more = tokens.accept("package"); more; more = tokens.accept(".")) {
    package.push_back(tokens.expect(TokenKind::Name, "the name of a package"));
  }
  std::error_code ignored;
  fs::path root = fs::absolute(file.name(), ignored).lexically_normal();
  std::string name = root.stem().string();
  root = root.parent_path();
  for (const Token& part : package | std::views::reverse) {
    if (root.filename() != part.text) {
      throw InputError(
          part.location,
          fmt::format("this package needs the file to be in a folder '{}'", part.text));
    }
    name = fmt::format("{}.{}", part.text, name);
    root = root.parent_path();
  }
  if (!is_class_name(name)) {
    throw InputError(file.at(0), fmt::format("'{}' is not the name of a class", name));
  }
  return {name, roots_beside(root)};
}

}  // namespace doxa::java
