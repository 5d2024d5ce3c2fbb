#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "doxa/base/budget.hpp"

namespace doxa::bdd_engine {

/// Lends the process's one table of nodes to one check at a time. Every Bdd must die before it
/// does. While it lives, any operation may throw Stopped, and may reorder the variables.
class Manager {
 public:
  /// `blocks` cuts the pairs of variables, in their first order, into runs that sifting keeps
  /// whole.
  Manager(std::vector<int> blocks, Budget& budget);
  Manager(const Manager&) = delete;
  Manager& operator=(const Manager&) = delete;
  ~Manager();
};

/// Counts the steps of this Manager's operations. Unlike a clock, it gives every run the same
/// decisions.
std::uint64_t work_done();
/// Runs `job`, but abandons it after about `work` steps. Returns whether it finished.
bool finishes_within(std::uint64_t work, const std::function<void()>& job);
/// The nodes that the last collection kept.
std::size_t live_nodes();
/// Reorders the variables now, as operations do by themselves where that is likely to pay.
void sift();

/// Operations recurse as deep as there are variables. Runs `job` on a stack that has room for that.
void run_with_stack_for(std::size_t pairs, const std::function<void()>& job);

}  // namespace doxa::bdd_engine
