// A program can read the files in its own folder, such as a map or its settings, and no others.

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "doxa/java/class_path.hpp"
#include "doxa/java/machine/state.hpp"
#include "doxa/java/natives/natives.hpp"

namespace doxa::java::natives {
namespace {

namespace fs = std::filesystem;

/// Null if there is no such file. `..` and links are followed before the folder is checked.
Value contents_of(Machine& machine, Arguments arguments) {
  const std::string name = machine.utf8(arguments[0].as_ref());
  const std::string& home = machine.contents().image->working_folder;
  if (home.empty()) {
    throw Unsupported(fmt::format("reading the file '{}'", name));
  }
  std::error_code error;
  const fs::path folder = fs::canonical(home, error);
  const fs::path path = error ? fs::path() : fs::weakly_canonical(folder / name, error);
  if (error || name.find('\0') != std::string::npos ||
      std::ranges::mismatch(folder, path).in1 != folder.end()) {
    throw Unsupported(fmt::format("reading '{}', which is outside the project's folder", name));
  }
  if (!fs::exists(path, error)) {
    return {};
  }
  const std::string bytes = peek_at_file(path);
  if (!fs::is_regular_file(path, error) || bytes.size() != fs::file_size(path, error) ||
      bytes.size() > max_string_length) {
    throw Unsupported(fmt::format("reading '{}', which is not a small, plain file", name));
  }
  return Value::of_ref(machine.make_string(utf8::replace_invalid(bytes)));
}

}  // namespace

std::span<const Native> file_natives() {
  static constexpr auto methods = std::to_array<Native>({{"doxa.io.Disk.contentsOf", contents_of}});
  return methods;
}

}  // namespace doxa::java::natives
