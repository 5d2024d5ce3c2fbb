#include <fmt/core.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>

#include "doxa/lang/bdi/agent_language.hpp"

namespace doxa::bdi {

namespace fs = std::filesystem;

std::string extension_of(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  for (char& c : extension) {
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return extension;
}

std::vector<fs::path> search_folders(const Location& named_at) {
  std::error_code ignored;
  std::vector<fs::path> folders;
  if (named_at.source != nullptr) {
    const fs::path naming = named_at.source->name();
    folders.push_back(naming.parent_path());
    for (fs::path folder = fs::absolute(naming, ignored).lexically_normal().parent_path();
         folder.has_relative_path();) {
      folder = folder.parent_path();
      folders.push_back(folder);
    }
  }
  folders.emplace_back();
  for (const char* variable : {"AJPF_HOME", "HOME"}) {
    if (const char* folder = std::getenv(variable)) {
      folders.emplace_back(folder);
    }
  }
  return folders;
}

const Source& find_file(const std::string& path, const Location& named_at, Sources& sources) {
  // MCAPL's examples write /src/examples/… for a path from the root of their repository.
  const fs::path relative = fs::path(path).relative_path();
  std::error_code ignored;
  std::vector<fs::path> candidates;
  if (fs::path(path).is_absolute()) {
    candidates.emplace_back(path);
  }
  for (const fs::path& folder : search_folders(named_at)) {
    candidates.push_back(folder / relative);
  }
  for (const fs::path& candidate : candidates) {
    if (fs::is_regular_file(candidate, ignored)) {
      return sources.read(candidate.string(), named_at);
    }
  }
  throw InputError(Diag::Unreadable, named_at, fmt::format("cannot find the file '{}'", path),
                   "it is sought beside this file, from each folder above it, from the working "
                   "folder, and under $AJPF_HOME and $HOME");
}

}  // namespace doxa::bdi
