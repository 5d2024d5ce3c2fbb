#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/engine/bdd/diagram/bdd.hpp"

namespace doxa::bdd_engine {

/// Thrown by any operation once sifting has found a much better order, so that the work can start
/// again in it.
struct BetterOrder {
  std::vector<std::size_t> blocks;  ///< Their indices, from the new top.
};

/// Lends the process's one table of nodes to one check at a time. Every Bdd must die before it
/// does. While it lives, any operation may throw Stopped or BetterOrder.
class Manager {
 public:
  /// `blocks` cuts the pairs of variables into runs that sifting keeps whole. Sifting is first
  /// tried after `work_before_sifting`.
  Manager(std::vector<int> blocks, std::uint64_t work_before_sifting, Budget& budget);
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
/// Names a diagram that a new order must suit, as well as the latest results.
void add_sifting_root(const Bdd& diagram);
/// The same for a growing set of states: it replaces the one named before.
void focus_on(const Bdd& states);

/// Operations recurse as deep as there are variables. Runs `job` on a stack that has room for that.
void run_with_stack_for(std::size_t pairs, const std::function<void()>& job);

}  // namespace doxa::bdd_engine
