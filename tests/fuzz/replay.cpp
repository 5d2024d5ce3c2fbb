// Reads the fuzzer's seeds and past findings with an ordinary build. Every seed must be accepted,
// or its target would be fuzzed only as far as the first error.

#include <glob.h>

#include <cstdio>

#include "fuzz/targets.hpp"
#include "support/doxa_process.hpp"

namespace {

std::vector<std::string> inputs_in(const char* folder, std::string_view target) {
  const std::string pattern =
      std::string("tests/fuzz/") + folder + '/' + std::string(target) + "/*";
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): that is how a finding fails the test.
  std::size_t count = 0;
  std::size_t refused = 0;
  for (const doxa::fuzz::Target& target : doxa::fuzz::targets()) {
    for (const char* folder : {"seeds", "findings"}) {
      for (const std::string& path : inputs_in(folder, target.name)) {
        static_cast<void>(std::fprintf(stderr, "%s\n", path.c_str()));
        ++count;
        const bool is_accepted = target.read(doxa::testing::read_whole_file(path));
        if (!is_accepted && folder == std::string_view("seeds")) {
          static_cast<void>(std::fputs("  is refused\n", stderr));
          ++refused;
        }
      }
    }
  }
  return count > 0 && refused == 0 ? 0 : 1;
}
