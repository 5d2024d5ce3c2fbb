// Preloaded into doxa, this makes one call of malloc fail: the one that DOXA_FAILING_CALL numbers,
// from 1. With 0, none fails, and the number of calls is the last line of standard error.
// A child counts on from its parent, whose own failure can hide the child's. DOXA_SPARE_PARENT
// prevents that.

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace {

std::atomic<long> calls{0};
long failing_call = 0;
bool is_spared = false;

[[gnu::constructor]] void start_counting() {
  const char* number = std::getenv("DOXA_FAILING_CALL");
  failing_call = number == nullptr ? 0 : std::strtol(number, nullptr, 10);
  if (std::getenv("DOXA_SPARE_PARENT") != nullptr) {
    pthread_atfork(nullptr, [] { is_spared = true; }, [] { is_spared = false; });
  }
  calls = 0;
}

[[gnu::destructor]] void report_count() {
  if (failing_call == 0) {
    static_cast<void>(std::fprintf(stderr, "%ld\n", calls.load()));
  }
}

}  // namespace

extern "C" void* malloc(std::size_t size) noexcept {
  static auto* const real = reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_NEXT, "malloc"));
  if (++calls == failing_call && !is_spared) {
    errno = ENOMEM;
    return nullptr;
  }
  return real(size);
}
