// Runs a Java class's main() on doxa's interpreter. It may use Jason's classes of terms.
//
//   run_java [--choices] [--time] ROOT CLASS    print its output, and how it halts
//   run_java --traps ROOT CLASS...              compile every method, and list what is unsupported
//
// With --choices every path is followed, each under a line that gives its options.

#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/jason/term_natives.hpp"
#include "doxa/lang/bdi/jvm/host.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace {

using namespace doxa;
using namespace doxa::java;

std::string place(const Location& location) {
  return location.source == nullptr
             ? ""
             : fmt::format(" at {}:{}", location.source->name(), location.line());
}

/// The exit status: 0 if every path has returned.
int follow(Machine& machine, bool branches, const std::string& path, double probability,
           std::string output) {
  std::vector<Event> events;
  machine.record(&events);
  const Halt halt = machine.run();
  for (const Event& event : events) {
    output += event.kind == Event::Kind::Printed ? event.text : "";
  }
  if (halt.kind == Halt::Kind::Choice && branches) {
    const double total = std::accumulate(halt.weights.begin(), halt.weights.end(), 0.0);
    int status = 0;
    for (std::uint32_t option = 0; option < halt.options; ++option) {
      Machine branch = machine;
      branch.choose(option);
      const double share = halt.weights.empty() ? 1 : halt.weights[option] / total;
      status = std::max(status, follow(branch, true, fmt::format("{} {}", path, option),
                                       probability * share, output));
    }
    return status;
  }
  if (!path.empty()) {
    fmt::print("-- options{}, probability {}\n", path, probability);
  }
  std::fwrite(output.data(), 1, output.size(), stdout);
  if (halt.kind != Halt::Kind::Returned) {
    constexpr std::string_view kinds[] = {"", "choice", "uncaught", "unsupported", "limit"};
    std::fflush(stdout);
    fmt::print(stderr, "{}: {}{}\n", kinds[static_cast<int>(halt.kind)], halt.message,
               place(halt.location));
  }
  return halt.kind == Halt::Kind::Returned ? 0 : halt.kind == Halt::Kind::Uncaught ? 1 : 3;
}

int run(std::vector<std::string> words) {
  const bool branches = std::erase(words, "--choices") > 0;
  const bool lists_traps = std::erase(words, "--traps") > 0;
  const bool is_timed = std::erase(words, "--time") > 0;
  if (words.size() < 2) {
    fmt::print(stderr, "usage: run_java [--choices] [--time] [--traps] ROOT CLASS\n");
    return 2;
  }
  LinkRequest request{
      .libraries = {&standard_library(), &bdi::jvm::host_library(), &bdi::jason::api_library()},
      .roots = {words[0]}};
  if (lists_traps) {
    request.whole_classes.assign(words.begin() + 1, words.end());
  } else {
    request.entry_source = fmt::format(
        "class $Entry {{ static void start() {{ {}.main(new String[0]); }} }}", words[1]);
  }
  const auto now = std::chrono::steady_clock::now;
  const auto began = now();
  Sources sources;
  const Program program(request, sources);
  const auto linked = now();
  int status = 0;
  if (lists_traps) {
    for (const Trap& trap : program.traps()) {
      fmt::print("{}{}\n", trap.message, place(trap.location));
    }
  } else {
    bdi::Terms terms;
    Machine machine(program, &terms);
    machine.call(program.entry("start"));
    status = follow(machine, branches, "", 1, "");
  }
  if (is_timed) {
    using Milliseconds = std::chrono::duration<double, std::milli>;
    fmt::print(stderr, "linked in {:.2f} ms, ran in {:.2f} ms\n",
               Milliseconds(linked - began).count(), Milliseconds(now() - linked).count());
  }
  return status;
}

}  // namespace

int main(int count, char** words) {
  try {
    return run({words + 1, words + count});
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\n", render(error.diagnostic()));
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "internal error: {}\n", error.what());
    return 70;
  }
}
