#pragma once

#include "doxa/api/load.hpp"

namespace doxa {

struct CheckOptions {
  std::string engine = "auto";
  EngineOptions engine_options;
  /// Count the states too, even if the verdicts come without that.
  bool count_states = false;
  /// Evidence holds the portable form of each state, so that it can be saved and replayed.
  bool save_states = true;
  ActivityListener on_activity;  ///< Called a few times a second.
  std::span<const Engine> engines = registered_engines();
  /// Decide each property a second time, in another way. Disagreement is an InternalError.
  bool cross_check = false;
  /// Say so if a counterexample's loop never lets someone move.
  bool warn_of_starvation = false;
  /// Is given a result with each finding of a built-in check, as soon as that has been checked.
  std::function<void(const PropertyResult&)> on_defect = {};
  /// False if only the short story of each finding is wanted, and no state is saved.
  bool tells_whole_runs = true;
};

// Both may start child processes, so no other thread may be running. They throw InputError for an
// engine that does not exist or cannot apply, or a check without a property, and InternalError if
// an engine crashes or gives evidence that does not replay. A limit or Ctrl-C is no error: it
// leaves partial results.

/// Decides every property of every model of the file, or else its built-in checks.
Report check(const LoadedFile& file, const CheckOptions& options, Budget& budget);
/// Counts the states of every model of the file.
Report explore(const LoadedFile& file, const CheckOptions& options, Budget& budget);

/// Whether check() and explore() share their work with other processes, as under mpirun.
bool shares_work(const CheckOptions& options);
/// Tells those processes that this one has finished, even if it never began. None then waits for
/// it.
void leave_shared_work(const CheckOptions& options);

}  // namespace doxa
