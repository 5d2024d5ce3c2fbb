#include "doxa/cli/process/setup.hpp"

#include <gmp.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <new>

#include "doxa/base/budget.hpp"
#include "doxa/cli/commands/presentation.hpp"

namespace doxa {
namespace {

/// Reading the resident size costs little beside allocating and filling this much.
constexpr std::size_t bytes_between_memory_looks = std::size_t{2} << 20;
/// However low the limit, there is room to say that it was reached.
constexpr std::uint64_t least_allocation_ceiling = std::uint64_t{32} << 20;

/// A little above the limit, so that budgets stop the work first and leave room for the results.
std::uint64_t allocation_ceiling = 0;

bool may_allocate(std::size_t bytes) {
  thread_local std::size_t since_last_look = 0;
  since_last_look += bytes;
  if (since_last_look < bytes_between_memory_looks) {
    return true;
  }
  since_last_look = 0;
  // Some destructors allocate, and one that fails while the stack unwinds would end the process.
  return allocation_ceiling == 0 || std::uncaught_exceptions() > 0 ||
         claim_memory(bytes, allocation_ceiling);
}

/// An allocation may fail where no exception can pass, as in a destructor.
[[noreturn]] void on_terminate() {
  try {
    if (const std::exception_ptr error = std::current_exception()) {
      std::rethrow_exception(error);
    }
  } catch (const std::bad_alloc&) {
    static_cast<void>(std::fputs("doxa: error: memory ran out\n", stderr));
    std::_Exit(static_cast<int>(ExitStatus::Unknown));
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "doxa: error: internal error: %s\n", error.what()));
  }
  std::abort();
}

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

void limit_allocations(std::uint64_t memory_limit) {
  allocation_ceiling = std::max(memory_limit + memory_limit / 8, least_allocation_ceiling);
}

void* allocate(std::size_t bytes) {
  while (true) {
    if (void* block = may_allocate(bytes) ? std::malloc(bytes == 0 ? 1 : bytes) : nullptr) {
      return block;
    }
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) {
      throw std::bad_alloc();
    }
    handler();
  }
}

void set_up_process() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A parent that ignored this signal would leave us unable to tell how an engine ended.
  std::signal(SIGCHLD, SIG_DFL);
  std::set_terminate(on_terminate);
  mp_set_memory_functions(allocate_number, resize_number, nullptr);
}

}  // namespace doxa
