// What libFuzzer calls. DOXA_FUZZ_TARGET names the target.

#include <sys/time.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"

namespace {

/// libFuzzer's own limit is on wall time, which on a busy machine says nothing about the input.
void allow_cpu_seconds(int seconds) {
  const itimerval timer{.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

const doxa::fuzz::Target& start_fuzzing() {
  static_cast<void>(std::signal(SIGPROF, [](int /*signal*/) { std::abort(); }));
  const char* name = std::getenv("DOXA_FUZZ_TARGET");
  return doxa::fuzz::target_named(name == nullptr ? "" : name);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const doxa::fuzz::Target& target = start_fuzzing();
  allow_cpu_seconds(20);
  target.read(std::string(data, data + size));
  allow_cpu_seconds(0);
  return 0;
}
