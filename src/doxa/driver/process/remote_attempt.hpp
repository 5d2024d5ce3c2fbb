#pragma once

#include <optional>
#include <string>

#include "doxa/driver/attempt.hpp"
#include "doxa/driver/process/child_process.hpp"
#include "doxa/driver/process/shared_cells.hpp"
#include "doxa/driver/process/wire.hpp"

namespace doxa {

/// An attempt whose engine runs in a child process, from construction on.
class RemoteAttempt {
 public:
  /// `settled` tells the engine, by the catalogue's numbers, which properties it may skip.
  /// `prepare` runs first in the child.
  RemoteAttempt(const Job& job, const Engine& engine, double authority, const SharedFlags& settled,
                const std::function<void()>& prepare);

  /// Puts on the scoreboard what has arrived. Throws InternalError if the engine crashed.
  void listen();
  /// Gives up on the engine. Its process ends with this object.
  void abandon(const Reason& reason);

  bool is_over() const { return over_; }
  const Attempt& attempt() const { return attempt_; }
  const ChildProcess& process() const { return process_; }
  const Progress& progress() const { return progress_; }

 private:
  void deliver(WireMessage message);

  const Job& job_;
  Attempt attempt_;
  ChildProcess process_;
  std::string received_;
  Progress progress_;
  bool over_ = false;
};

}  // namespace doxa
