// The catalogue is derived from the files: an example is a model that no other model reads, and
// its opening comment gives its summary and, where "doxa check" stands there, its command.

#include "doxa/cli/commands/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <list>
#include <set>
#include <sstream>

#include "doxa/api/load.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/cli/arguments/flag_parser.hpp"
#include "doxa/cli/process/output.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_example_summary = 76;
constexpr std::string_view check_words = "doxa check ";

struct Example {
  fs::path model;
  std::string language;
  std::set<fs::path> files;
  std::string summary;
  std::string command;
};

/// Beside the program in a build folder, or where it was installed.
fs::path examples_folder() {
  std::error_code error;
  const fs::path home = fs::canonical("/proc/self/exe", error).parent_path();
  for (const char* place : {DOXA_EXAMPLES_FROM_PROGRAM, "doxa-examples"}) {
    if (fs::path folder = fs::canonical(home / place, error); !error) {
      return folder;
    }
  }
  throw InputError(Diag::Unreadable, {}, "cannot find the examples",
                   fmt::format("they belong in {}",
                               (home / DOXA_EXAMPLES_FROM_PROGRAM).lexically_normal().string()));
}

std::string file_bytes(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(Diag::Unreadable, {}, fmt::format("cannot read '{}'", path.string()));
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The lines of the comment that opens a file, in any of the languages, without their marks.
std::vector<std::string> opening_comment(const fs::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line) && line.find_first_of("#/%-") == 0;) {
    lines.push_back(line.erase(0, line.find_first_not_of("#/%- ")));
  }
  return lines;
}

std::string summary_from(const std::vector<std::string>& comment) {
  std::string text = joined(comment, " ") + ' ';
  text.resize(std::min({text.find(check_words), text.find(". "), text.size()}));
  text.erase(text.find_last_not_of(": ") + 1);
  if (text.size() > longest_example_summary) {
    text.resize(text.rfind(' ', longest_example_summary - 3));
    text += "...";
  }
  return text;
}

/// The comment's first command, as it is typed in the example's own folder.
std::optional<std::string> command_from(const std::vector<std::string>& comment) {
  for (const std::string& line : comment) {
    if (const std::size_t start = line.find(check_words); start != std::string::npos) {
      std::istringstream stream(line.substr(start, line.find(" [", start) - start));
      std::vector<std::string> words;
      for (std::string word; stream >> word;) {
        words.push_back(word.starts_with("examples/") ? fs::path(word).filename().string() : word);
      }
      return joined(words, " ");
    }
  }
  return std::nullopt;
}

Example describe_example(const fs::path& model, const Language& language) {
  Example example{model, language.name};
  // A model that lacks its parameters has errors, but has by then read all its files.
  for (const std::string& name : LoadedFile({model.string()}).sources().names()) {
    if (fs::is_regular_file(name)) {
      example.files.insert(fs::canonical(name));
    }
  }
  example.command = fmt::format("{}{}", check_words, model.filename().string());
  for (const char* extension : {".psl", ".txt"}) {
    if (const fs::path file = fs::path(model).replace_extension(extension); fs::exists(file)) {
      example.files.insert(file);
      example.command += " -p " + file.filename().string();
    }
  }
  const std::vector<std::string> comment = opening_comment(model);
  example.summary = summary_from(comment);
  example.command = command_from(comment).value_or(example.command);
  return example;
}

std::vector<Example> shipped_examples() {
  std::set<fs::path> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(examples_folder())) {
    // The models of a plug-in need that plug-in.
    if (entry.is_regular_file() && !fs::exists(entry.path().parent_path() / "CMakeLists.txt")) {
      paths.insert(entry.path());
    }
  }
  std::vector<Example> examples;
  std::set<fs::path> parts;
  for (const fs::path& path : paths) {
    for (const Language& language : registered_languages()) {
      if (contains(language.extensions, path.extension().string())) {
        std::set<fs::path> files = examples.emplace_back(describe_example(path, language)).files;
        files.erase(path);
        parts.merge(files);
        break;
      }
    }
  }
  std::erase_if(examples, [&](const Example& example) { return parts.contains(example.model); });
  return examples;
}

/// By its file's name, with or without the extension.
Example example_called(const std::string& name) {
  std::vector<std::string> names;
  std::vector<Example> found;
  std::vector<std::string> found_names;
  for (const Example& example : shipped_examples()) {
    names.push_back(example.model.filename());
    if (names.back() == name || example.model.stem() == name) {
      found.push_back(example);
      found_names.push_back(names.back());
    }
  }
  if (found.size() > 1) {
    throw usage_error(fmt::format("several examples are called '{}'", name),
                      fmt::format("name {}", listed(found_names, "or")));
  }
  if (found.empty()) {
    const std::string hint = did_you_mean(name, names);
    throw usage_error(fmt::format("there is no example '{}'", name),
                      hint.empty() ? "'doxa examples' lists them" : hint);
  }
  return found.front();
}

}  // namespace

std::string list_examples() {
  const std::vector<Row> rows = transformed(shipped_examples(), [](const Example& example) {
    return Row{{example.model.filename()}, {example.summary}};
  });
  return table_text(rows, {}) + "\n'doxa examples NAME' copies one into this folder.\n";
}

std::string copy_example(const std::string& name, const std::string& folder) {
  const Example example = example_called(name);
  std::vector<std::pair<fs::path, std::string>> copies;
  std::vector<std::string> names;
  for (const fs::path& file : example.files) {
    const fs::path target = folder / file.filename();
    std::string bytes = file_bytes(file);
    names.push_back(target);
    if (std::error_code unreadable; !fs::exists(target, unreadable)) {
      copies.emplace_back(target, std::move(bytes));
    } else if (!fs::is_regular_file(target) || file_bytes(target) != bytes) {
      throw usage_error(fmt::format("'{}' exists, and is not the example's", target.string()),
                        "-o FOLDER copies the example elsewhere");
    }
  }
  if (std::error_code error; !folder.empty() && !fs::create_directories(folder, error) && error) {
    throw InputError(Diag::Unwritable, {},
                     fmt::format("cannot make the folder '{}': {}", folder, error.message()));
  }
  std::list<Output> outputs;
  for (const auto& [target, bytes] : copies) {
    outputs.emplace_back(target).write(bytes);
  }
  commit_together(outputs);
  return fmt::format("Copied {}. {}:\n  {}\n", printable(listed(names)),
                     folder.empty() ? "Try" : "In that folder, try", example.command);
}

}  // namespace doxa
