#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>

namespace doxa {

/// What the user allows one command. Zero means no limit.
struct Limits {
  double seconds = 0;
  std::uint64_t states = 0;
  std::uint64_t bytes = 0;
};

enum class StopReason { None, Time, States, Memory, Interrupt };

/// Thrown to leave work that has no partial result to keep.
class Stopped : public std::exception {
 public:
  explicit Stopped(StopReason reason) : reason_(reason) {}
  StopReason reason() const { return reason_; }
  const char* what() const noexcept override { return "stopped by a limit"; }

 private:
  StopReason reason_;
};

/// Watches the clock, the process's resident memory and Ctrl-C. Safe to share between threads.
class Budget {
 public:
  explicit Budget(const Limits& limits = {});

  const Limits& limits() const { return limits_; }
  double elapsed_seconds() const;

  /// Why work must stop now, if it must. Costs a few nanoseconds. Time and Ctrl-C are final;
  /// memory is not, since it can be given back. The state limit is left to those who count states.
  StopReason poll();
  /// Throws Stopped if poll() gives a reason.
  void check();
  /// Whether `bytes` more would stay within the memory limit.
  bool has_room_for(std::uint64_t bytes) const;

 private:
  Limits limits_;
  std::int64_t started_;
  std::atomic<std::int64_t> memory_read_at_;
  std::atomic<bool> over_memory_{false};
};

/// Makes every budget of this process report Interrupt. Safe in a signal handler.
void request_interrupt() noexcept;
bool interrupt_requested() noexcept;

std::uint64_t resident_bytes();
/// Whether `bytes` more keep the resident memory within `ceiling`. If so, first passes the gate.
bool claim_memory(std::uint64_t bytes, std::uint64_t ceiling);
/// The gate is told the resident size that is wanted, and may wait until other processes have made
/// room for it. Set it before any thread starts.
void set_memory_gate(std::function<void(std::uint64_t wanted)> gate);
/// Memory that this process could still get, within its control group's and its own limits.
std::uint64_t available_bytes();
/// A memory limit above this is never what stopped the work.
std::uint64_t most_possible_bytes();
/// The processor time that this process has used.
double processor_seconds();
/// Elapsed `seconds`, less what a busy machine added to them.
double without_waiting(double seconds);
/// The cores that this process may run on.
unsigned available_cores();

}  // namespace doxa
