#include "doxa/cli/process/terminal.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/report/text/defects.hpp"

namespace doxa {
namespace {

/// A quick command should not flicker.
constexpr double seconds_before_progress = 0.3;
constexpr double seconds_before_defects = 1;
constexpr std::string_view erase_line = "\r\x1b[K";

bool terminal_is_capable() {
  const char* name = std::getenv("TERM");
  return name == nullptr || std::string_view(name) != "dumb";
}

void write_error(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string rounded_count(double count) {
  for (const auto& [unit, letter] : {std::pair{1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
    if (count >= unit) {
      return fmt::format("{:.1f}{}", count / unit, letter);
    }
  }
  return fmt::format("{:.0f}", count);
}

}  // namespace

bool colour_is_welcome() {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == '\0') && terminal_is_capable();
}

std::string activity_text(const Activity& activity, double seconds) {
  std::vector<std::string> parts;
  if (!activity.progress.phase.empty()) {
    parts.push_back(activity.progress.phase);
  }
  if (const auto states = static_cast<double>(activity.progress.states); states > 0) {
    parts.push_back(rounded_count(states) + " states");
    parts.push_back(rounded_count(states / seconds) + " a second");
  }
  parts.push_back(fmt::format("{} MiB", activity.bytes >> 20));
  parts.push_back(fmt::format("{:.0f} s", seconds));
  return fmt::format("{}: {}", activity.engine, joined(parts, ", "));
}

Terminal::Terminal(bool quiet) : quiet_(quiet), is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Terminal::show(const std::vector<Diagnostic>& diagnostics) {
  clear_progress();
  for (const Diagnostic& diagnostic : diagnostics) {
    const bool is_wanted = !quiet_ || diagnostic.severity == Severity::Error;
    if (is_wanted && !contains(shown_, diagnostic)) {
      write_error(render(diagnostic, is_terminal_ && colour_is_welcome()));
      shown_.push_back(diagnostic);
    }
  }
}

void Terminal::show_defect(const PropertyResult& result, double seconds) {
  if (is_watched()) {
    waiting_defects_ +=
        defect_text(result, result.defects.front(), {.colour = colour_is_welcome()}) + '\n';
    show_waiting_defects(seconds);
  }
}

void Terminal::show_waiting_defects(double seconds) {
  if (!waiting_defects_.empty() && seconds >= seconds_before_defects) {
    clear_progress();
    write_error(std::exchange(waiting_defects_, {}));
  }
}

void Terminal::show_progress(const Activity& activity, double seconds) {
  show_waiting_defects(seconds);
  if (is_terminal_ && !quiet_ && seconds >= seconds_before_progress && terminal_is_capable()) {
    const std::string line = activity_text(activity, seconds).substr(0, terminal_columns() - 1);
    write_error(fmt::format("{}{}", erase_line, line));
    progress_is_shown_ = true;
  }
}

void Terminal::clear_progress() {
  if (progress_is_shown_) {
    write_error(erase_line);
    progress_is_shown_ = false;
  }
}

}  // namespace doxa
