#pragma once

#include <functional>
#include <string>

#include "doxa/base/budget.hpp"

namespace doxa {

// Both use the process's one interval timer, so only one may exist at a time.

/// Parsers do not look at the budget. While this object lives, a timer does, and ends the process
/// at a limit or Ctrl-C. Use it only where nothing would be lost.
class LoadWatch {
 public:
  struct ExitMessage {
    std::string error;
    std::string output;
    int status = 0;
  };

  /// `exit_message` is called at once, since a signal handler cannot format.
  LoadWatch(const Limits& limits, const std::function<ExitMessage(StopReason)>& exit_message);
  LoadWatch(const LoadWatch&) = delete;
  LoadWatch& operator=(const LoadWatch&) = delete;
  ~LoadWatch();
};

/// If standard output is a pipe, its reader's leaving ends the work as Ctrl-C would.
class ReaderWatch {
 public:
  ReaderWatch();
  ReaderWatch(const ReaderWatch&) = delete;
  ReaderWatch& operator=(const ReaderWatch&) = delete;
  ~ReaderWatch();

  static bool reader_has_gone();
};

}  // namespace doxa
