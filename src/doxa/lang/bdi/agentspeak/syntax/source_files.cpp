// Finds the file of a program. Jason looks in the project's folder, then in those of
// aslSourcePath, and for an included file also beside the one that includes it. Where Jason would
// find nothing, the file is sought where another working folder, class path or file system would
// have shown it.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/jacamo/packaged_files.hpp"

namespace doxa::bdi::agentspeak {
namespace {

namespace fs = std::filesystem;

/// Where Jason's tools and Gradle keep programs.
constexpr std::string_view usual_folders[] = {"src/agt",      "src/asl",      "src/agt/inc",
                                              "src/main/asl", "src/main/agt", "src/main/resources"};
constexpr std::string_view jasons_extensions[] = {".mas2j", ".jcm", ".asl"};

std::string plain_path(std::string path) {
  std::ranges::replace(path, '\\', '/');
  for (const std::string_view prefix : {"file:", "ClassResource:/"}) {
    path.erase(0, path.starts_with(prefix) ? prefix.size() : 0);
  }
  return path;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// The only file that has this path on a system that ignores case; or else an empty path.
fs::path in_any_case(const fs::path& path) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  fs::path found;
  std::error_code ignored;
  for (const fs::path& step : path) {
    if (fs::exists(found / step, ignored)) {
      found /= step;
      continue;
    }
    std::vector<fs::path> namesakes;
    for (fs::directory_iterator entry(found.empty() ? "." : found, ignored);
         entry != fs::directory_iterator(); entry.increment(ignored)) {
      const fs::path name = entry->path().filename();
      if (std::ranges::equal(name.string(), step.string(), {}, lower, lower)) {
        namesakes.push_back(name);
      }
    }
    if (namesakes.size() != 1) {
      return {};
    }
    found /= namesakes.front();
  }
  return found;
}

/// In Jason's order.
std::vector<fs::path> jasons_folders(const Location& named_at, const LoadRequest& request,
                                     const ParseSettings& settings) {
  const fs::path beside =
      named_at.source == nullptr ? fs::path() : fs::path(named_at.source->name()).parent_path();
  const fs::path root = contains(jasons_extensions, extension_of(request.source.name()))
                            ? fs::path(request.source.name()).parent_path()
                            : beside;
  std::vector<fs::path> folders{root};
  for (const std::string& folder : settings.folders) {
    folders.push_back(root / plain_path(folder));
  }
  folders.push_back(beside);
  return folders;
}

const Source* find_from_above(const std::string& file, const Location& named_at,
                              const LoadRequest& request, const ParseSettings& settings) {
  std::vector<std::string> folders = settings.folders;
  folders.emplace_back();
  for (const std::string& folder : folders) {
    for (const fs::path& above : search_folders(named_at)) {
      if (const fs::path path = above / fs::path(plain_path(folder) + file).relative_path();
          is_file(path)) {
        return &request.sources.read(path.string(), named_at);
      }
    }
  }
  return nullptr;
}

InputError not_found(const std::string& file, const Location& named_at,
                     const ParseSettings& settings) {
  const auto is_in_jar = [](const std::string& path) {
    return path.starts_with('$') || path.starts_with("jar:") || path.starts_with("http:") ||
           path.starts_with("https:");
  };
  const auto jar = std::ranges::find_if(settings.folders, is_in_jar);
  const std::string hint =
      is_in_jar(file) || jar != settings.folders.end()
          ? fmt::format("doxa reads no jar or URL, such as '{}'; copy the file into the project",
                        is_in_jar(file) ? file : *jar)
          : "it is sought in the project's folder, in those of aslSourcePath, beside this file, "
            "and from each folder above that";
  return {Diag::Unreadable, named_at, fmt::format("cannot find the file '{}'", file), hint};
}

}  // namespace

const Source& find_program(const std::string& file, const Location& named_at,
                           const LoadRequest& request, const ParseSettings& settings) {
  if (const Source* packaged = jacamo::packaged_file(file, named_at, request.sources)) {
    return *packaged;
  }
  const std::string name = plain_path(file);
  std::vector<fs::path> folders = jasons_folders(named_at, request, settings);
  for (const fs::path& folder : folders) {
    if (is_file(folder / name)) {
      return request.sources.read((folder / name).lexically_normal().string(), named_at);
    }
  }
  if (const Source* found = find_from_above(name, named_at, request, settings)) {
    return *found;
  }
  for (const std::string_view usual : usual_folders) {
    folders.push_back(folders.front() / usual);
  }
  for (const fs::path& folder : folders) {
    if (const fs::path path = in_any_case((folder / name).lexically_normal()); is_file(path)) {
      request.diagnostics.note(Diag::Info, named_at,
                               fmt::format("'{}' is taken to be '{}'", file, path.string()));
      return request.sources.read(path.string(), named_at);
    }
  }
  throw not_found(file, named_at, settings);
}

const Source* find_program_of_deed(const std::string& file, const Location& named_at,
                                   const LoadRequest& request, const ParseSettings& settings) {
  try {
    return &find_program(file, named_at, request, settings);
  } catch (const InputError& error) {
    if (error.diagnostic().kind != Diag::Unreadable) {
      throw;
    }
    request.diagnostics.warning(Diag::Unreadable, named_at, error.diagnostic().message,
                                "a run that needs it goes no further");
    return nullptr;
  }
}

Location computed_text(const std::string& text, const Location& written, Sources& sources) {
  const std::size_t lines = written.source == nullptr ? 0 : written.line() - 1;
  const Source& source =
      sources.add(written.source == nullptr ? "(string)" : written.source->name(),
                  std::string(lines, '\n') + text);
  return source.at(lines, source.text().size() - lines);
}

std::vector<Token> tokens_of(const Source& source, const LoadRequest& request,
                             std::vector<Token> (*scan)(const Location&, Diagnostics&)) {
  if (source.is_utf8()) {
    return scan(source.at(0, source.text().size()), request.diagnostics);
  }
  const Source& decoded = request.sources.add(source.name(), source.text());
  Diagnostics errors;
  std::vector<Token> tokens = scan(decoded.at(0, decoded.text().size()), errors);
  for (const Diagnostic& error : errors.all()) {
    if (error.line > 0) {
      source.line(error.line).require_utf8();
    }
    request.diagnostics.add(error);
  }
  const auto lost = std::ranges::find_if(tokens, [](const Token& token) {
    return token.text.find("\uFFFD") != std::string_view::npos;
  });
  if (lost != tokens.end()) {
    request.diagnostics.warning(
        Diag::Encoding, lost->location,
        "this file is not in UTF-8, so Jason takes all its characters beyond ASCII for one",
        "save the file as UTF-8");
  }
  return tokens;
}

}  // namespace doxa::bdi::agentspeak
