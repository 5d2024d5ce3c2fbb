#pragma once

#include <functional>
#include <string>

#include "doxa/base/budget.hpp"

namespace doxa {

/// Parsers do not look at the budget. While this object lives, a timer does, and ends the process
/// at a limit or Ctrl-C. Use it only where nothing would be lost, and one at a time.
class LoadWatch {
 public:
  struct LastWords {
    std::string error;
    std::string output;
    int status = 0;
  };

  /// `last_words` is called at once, since a signal handler cannot format.
  LoadWatch(const Limits& limits, const std::function<LastWords(StopReason)>& last_words);
  LoadWatch(const LoadWatch&) = delete;
  LoadWatch& operator=(const LoadWatch&) = delete;
  ~LoadWatch();
};

}  // namespace doxa
