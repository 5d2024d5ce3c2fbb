#include "doxa/base/budget.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <thread>

namespace doxa {
namespace {

constexpr std::int64_t nanoseconds_between_memory_reads = 10'000'000;

std::atomic<bool> interrupted{false};
std::function<void(std::uint64_t)> memory_gate;

std::int64_t now_in_nanoseconds() {
#ifdef CLOCK_MONOTONIC_COARSE
  constexpr clockid_t cheapest_clock = CLOCK_MONOTONIC_COARSE;
#else
  constexpr clockid_t cheapest_clock = CLOCK_MONOTONIC;
#endif
  timespec now{};
  clock_gettime(cheapest_clock, &now);
  return now.tv_sec * std::int64_t{1'000'000'000} + now.tv_nsec;
}

std::uint64_t page_bytes() {
  return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t free_machine_bytes() {
  std::ifstream meminfo("/proc/meminfo");
  std::string word;
  std::uint64_t kibibytes = 0;
  while (meminfo >> word) {
    if (word == "MemAvailable:" && meminfo >> kibibytes) {
      return kibibytes << 10;
    }
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
}

}  // namespace

Budget::Budget(const Limits& limits)
    : limits_(limits), started_(now_in_nanoseconds()), memory_read_at_(started_) {}

double Budget::elapsed_seconds() const {
  return static_cast<double>(now_in_nanoseconds() - started_) * 1e-9;
}

StopReason Budget::poll() {
  if (interrupt_requested()) {
    return StopReason::Interrupt;
  }
  const std::int64_t now = now_in_nanoseconds();
  if (limits_.seconds > 0 && static_cast<double>(now - started_) * 1e-9 >= limits_.seconds) {
    return StopReason::Time;
  }
  if (limits_.bytes == 0) {
    return StopReason::None;
  }
  if (over_memory_ || now - memory_read_at_ > nanoseconds_between_memory_reads) {
    memory_read_at_ = now;
    const bool over = !has_room_for(0);
    over_memory_ = over;
    return over ? StopReason::Memory : StopReason::None;
  }
  return StopReason::None;
}

void Budget::check() {
  if (const StopReason reason = poll(); reason != StopReason::None) {
    throw Stopped(reason);
  }
}

bool Budget::has_room_for(std::uint64_t bytes) const {
  return limits_.bytes == 0 || claim_memory(bytes, limits_.bytes);
}

void request_interrupt() noexcept {
  interrupted = true;
}

bool interrupt_requested() noexcept {
  return interrupted;
}

std::uint64_t resident_bytes() {
  std::uint64_t size = 0;
  std::uint64_t resident = 0;
  if (std::ifstream("/proc/self/statm") >> size >> resident) {
    return resident * page_bytes();
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
}

bool claim_memory(std::uint64_t bytes, std::uint64_t ceiling) {
  const std::uint64_t wanted = resident_bytes() + bytes;
  if (wanted <= ceiling && memory_gate) {
    memory_gate(wanted);
  }
  return wanted <= ceiling;
}

void set_memory_gate(std::function<void(std::uint64_t)> gate) {
  memory_gate = std::move(gate);
}

std::uint64_t available_bytes() {
  std::uint64_t bytes = free_machine_bytes();
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::uint64_t limit = 0; std::ifstream(path) >> limit) {
      bytes = std::min(bytes, limit);
    }
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

std::uint64_t most_possible_bytes() {
  const std::uint64_t machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 ? std::min<std::uint64_t>(machine, limit.rlim_cur)
                                           : machine;
}

double processor_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double without_waiting(double seconds) {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  const double of_children = static_cast<double>(children.ru_utime.tv_sec) +
                             static_cast<double>(children.ru_utime.tv_usec) / 1e6;
  return std::min(seconds, processor_seconds() + of_children);
}

unsigned available_cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace doxa
