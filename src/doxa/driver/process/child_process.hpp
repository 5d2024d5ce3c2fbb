#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace doxa {

/// A forked copy of this process that writes to a pipe. It cannot outlive this object, nor, on
/// Linux, a parent that is killed.
class ChildProcess {
 public:
  using Send = std::function<void(std::string_view bytes)>;

  /// Runs `work` in the child, which then ends without unwinding. Throws std::bad_alloc if the
  /// system has no room for another process.
  explicit ChildProcess(const std::function<void(const Send&)>& work);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// For poll().
  int descriptor() const { return descriptor_; }
  /// Appends what has arrived, without waiting. False once the child has closed the pipe.
  bool receive(std::string& bytes) const;

  void pause() const;
  void resume() const;
  /// Makes the child's budgets report Ctrl-C.
  void interrupt() const;
  /// Waits for a child that has closed the pipe. Returns the signal that ended it, or 0.
  int wait();

  double cpu_seconds() const;
  /// Resident memory beyond what it was born with, which it shares with its parent.
  std::uint64_t own_bytes() const;

 private:
  void signal(int number) const;

  pid_t id_ = -1;
  int descriptor_ = -1;
  std::uint64_t inherited_bytes_ = 0;
};

}  // namespace doxa
