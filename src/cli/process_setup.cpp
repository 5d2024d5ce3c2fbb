#include "doxa/cli/process_setup.hpp"

#include <gmp.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <new>

#include "doxa/base/budget.hpp"

namespace doxa {
namespace {

// Some tools send one Ctrl-C twice, to the process and to its group; hence the second's delay.
void on_interrupt(int number) {
  static std::atomic<std::int64_t> first_at{0};
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  if (!interrupt_requested()) {
    first_at = milliseconds;
    request_interrupt();
  } else if (milliseconds - first_at >= 1000) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

// GMP would abort. An exception may leak its temporaries, but the engine is ending anyway.
void* resize_number(void* block, std::size_t /*old_bytes*/, std::size_t bytes) {
  void* resized = std::realloc(block, bytes);
  if (resized == nullptr) {
    throw std::bad_alloc();
  }
  return resized;
}

void* allocate_number(std::size_t bytes) {
  return resize_number(nullptr, 0, bytes);
}

}  // namespace

void set_up_process() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A parent that ignored this signal would leave us unable to tell how an engine ended.
  std::signal(SIGCHLD, SIG_DFL);
  mp_set_memory_functions(allocate_number, resize_number, nullptr);
}

}  // namespace doxa
