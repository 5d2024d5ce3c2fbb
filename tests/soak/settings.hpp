#pragma once

// What a person needs to size a soak, and to repeat one of its seeds.

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <tuple>

namespace doxa::soak {

inline std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
  const char* value = std::getenv(variable);
  return value == nullptr ? otherwise : std::strtoull(value, nullptr, 10);
}

/// A crash would otherwise not say which seed to repeat.
inline void name_on_crash(std::uint64_t seed) {
  static std::string last_words;
  last_words = fmt::format("crashed at seed {}\n", seed);
  for (const int crash : {SIGSEGV, SIGABRT, SIGFPE}) {
    std::signal(crash, [](int number) {
      std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
      std::signal(number, SIG_DFL);
      std::raise(number);
    });
  }
}

}  // namespace doxa::soak
