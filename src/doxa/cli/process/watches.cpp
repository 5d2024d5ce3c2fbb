#include "doxa/cli/process/watches.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>

namespace doxa {
namespace {

constexpr long microseconds_between_load_looks = 5'000;
constexpr long microseconds_between_reader_looks = 200'000;
/// A load that is nearly over may finish, so that the results can name what is unknown.
constexpr double load_grace_seconds = 0.5;

/// All that the handler reads. It is written only while the timer is off.
struct WatchSettings {
  double deadline = 0;
  std::uint64_t most_pages = 0;
  LoadWatch::ExitMessage on_time;
  LoadWatch::ExitMessage on_memory;
  LoadWatch::ExitMessage on_interrupt;
} watch_settings;

double monotonic_seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// Unlike resident_bytes(), this allocates nothing.
std::uint64_t resident_pages() {
  std::array<char, 128> text{};
  const int file = open("/proc/self/statm", O_RDONLY);
  if (file < 0) {
    return 0;
  }
  const ssize_t length = read(file, text.data(), text.size());
  close(file);
  const char* end = text.data() + (length > 0 ? length : 0);
  std::uint64_t pages = 0;
  const char* after_size = std::from_chars(text.data(), end, pages).ptr;
  if (after_size != end) {
    std::from_chars(after_size + 1, end, pages);
  }
  return pages;
}

[[noreturn]] void exit_with(const LoadWatch::ExitMessage& message) {
  // If these fail, there is nobody left to tell.
  [[maybe_unused]] const ssize_t said =
      write(STDERR_FILENO, message.error.data(), message.error.size());
  [[maybe_unused]] const ssize_t shown =
      write(STDOUT_FILENO, message.output.data(), message.output.size());
  _exit(message.status);
}

void look_at_load(int /*signal*/) {
  const int saved_errno = errno;
  if (interrupt_requested()) {
    exit_with(watch_settings.on_interrupt);
  }
  if (watch_settings.deadline > 0 && monotonic_seconds() > watch_settings.deadline) {
    exit_with(watch_settings.on_time);
  }
  if (watch_settings.most_pages > 0 && resident_pages() > watch_settings.most_pages) {
    exit_with(watch_settings.on_memory);
  }
  errno = saved_errno;
}

void look_at_reader(int /*signal*/) {
  const int saved_errno = errno;
  if (ReaderWatch::reader_has_gone()) {
    request_interrupt();
  }
  errno = saved_errno;
}

void set_timer(long microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void start_timer(void (*handler)(int), long microseconds) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  set_timer(microseconds);
}

}  // namespace

LoadWatch::LoadWatch(const Limits& limits,
                     const std::function<ExitMessage(StopReason)>& exit_message) {
  watch_settings = {
      limits.seconds > 0 ? monotonic_seconds() + limits.seconds + load_grace_seconds : 0,
      limits.bytes / static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)),
      exit_message(StopReason::Time), exit_message(StopReason::Memory),
      exit_message(StopReason::Interrupt)};
  start_timer(look_at_load, microseconds_between_load_looks);
}

LoadWatch::~LoadWatch() {
  set_timer(0);
}

ReaderWatch::ReaderWatch() {
  if (struct stat output{}; fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode)) {
    start_timer(look_at_reader, microseconds_between_reader_looks);
  }
}

ReaderWatch::~ReaderWatch() {
  set_timer(0);
}

bool ReaderWatch::reader_has_gone() {
  pollfd end{STDOUT_FILENO, 0, 0};
  return poll(&end, 1, 0) > 0 && (end.revents & POLLERR) != 0;
}

}  // namespace doxa
