#pragma once

#include <string>
#include <vector>

#include "doxa/api/check.hpp"

namespace doxa {

/// Whether the environment allows colour on a terminal.
bool colour_is_welcome();

/// "bdd: layer 12, 3.4M states, 1.2M a second, 210 MiB, 3 s".
std::string activity_text(const Activity& activity, double seconds);

/// Standard error: diagnostics and, on a terminal, one line of progress that rewrites itself.
class Terminal {
 public:
  explicit Terminal(bool quiet);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { clear_progress(); }

  /// Shows those that it has not shown yet; when quiet, only errors.
  void show(const std::vector<Diagnostic>& diagnostics);
  /// Whether a person sees what is written there as it comes.
  bool is_watched() const { return is_terminal_ && !quiet_; }
  /// Shows a finding of a built-in check while the search goes on. One that comes at once waits a
  /// moment, since a quick search would only repeat it.
  void show_defect(const PropertyResult& result, double seconds);
  void show_progress(const Activity& activity, double seconds);
  void clear_progress();

 private:
  void show_waiting_defects(double seconds);

  bool quiet_;
  bool is_terminal_;
  bool progress_is_shown_ = false;
  std::vector<Diagnostic> shown_;
  std::string waiting_defects_;
};

}  // namespace doxa
