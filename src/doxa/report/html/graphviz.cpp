#include "doxa/report/html/graphviz.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <utility>

#include "doxa/base/budget.hpp"

namespace doxa::html {
namespace {

constexpr double most_layout_seconds = 10;
constexpr useconds_t microseconds_between_looks = 1000;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using ScratchFile = std::unique_ptr<std::FILE, FileCloser>;

/// Returns 0, or the number of the error.
int start_dot(std::FILE* input, std::FILE* output, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::string program = "dot";
  std::string format = "-Tplain";
  char* arguments[] = {program.data(), format.data(), nullptr};
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// False if the child had to be ended.
bool ends_in_time(pid_t child) {
  Budget budget({.seconds = most_layout_seconds});
  while (waitpid(child, nullptr, WNOHANG) == 0) {
    if (budget.poll() != StopReason::None) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
      return false;
    }
    usleep(microseconds_between_looks);
  }
  return true;
}

std::vector<std::string> read_layouts(std::FILE* output) {
  std::vector<std::string> layouts;
  if (std::fseek(output, 0, SEEK_SET) != 0) {
    return layouts;
  }
  std::string layout;
  for (int character = std::getc(output); character != EOF; character = std::getc(output)) {
    layout += static_cast<char>(character);
    if (character == '\n' && layout.ends_with("\nstop\n")) {
      layouts.push_back(std::exchange(layout, {}));
    }
  }
  return layouts;
}

}  // namespace

Layouts lay_out(const std::vector<std::string>& graphs) {
  if (graphs.empty()) {
    return {};
  }
  const ScratchFile input(std::tmpfile());
  const ScratchFile output(std::tmpfile());
  bool is_written = input && output;
  for (const std::string& graph : graphs) {
    is_written = is_written && std::fputs(graph.c_str(), input.get()) >= 0;
  }
  if (!is_written || std::fseek(input.get(), 0, SEEK_SET) != 0) {
    return {{}, "No temporary file could be written for Graphviz."};
  }
  pid_t child = 0;
  if (start_dot(input.get(), output.get(), child) != 0) {
    return {{},
            "Drawing it needs Graphviz, whose program 'dot' was not found. Install the package "
            "graphviz, and write the report again."};
  }
  if (!ends_in_time(child)) {
    return {{}, "Graphviz was stopped before it had laid it out."};
  }
  std::vector<std::string> layouts = read_layouts(output.get());
  if (layouts.size() != graphs.size()) {
    return {{}, "Graphviz's program 'dot' failed to lay it out."};
  }
  return {std::move(layouts), {}};
}

}  // namespace doxa::html
