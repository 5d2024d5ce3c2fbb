#pragma once

#include "doxa/lang/omas/specification.hpp"

namespace doxa::omas {

/// An action with its arguments, as one agent can do it.
struct Move {
  const Behaviour* action = nullptr;
  Tuple deed;
};

/// What may happen in a step, once every condition has been read in the old state. A branch makes
/// its changes and takes one branch of each of its forks. Branch 0 is the root.
class EffectTree {
 public:
  using BranchId = std::uint32_t;
  using ForkId = std::uint32_t;

  struct Change {
    Effect::Kind kind = Effect::Kind::Add;  ///< Add, Remove, Leave or Forget.
    Tuple tuple;                            ///< For the last two, the individual is in column 0.
  };

  struct Branch {
    std::vector<Change> changes;
    std::vector<ForkId> forks;
    Move move;  ///< The action that this branch stands for, if it does.
  };

  /// Leaves only an empty root, and keeps the memory.
  void reset() {
    branch_count_ = fork_count_ = 0;
    add_branch();
  }

  ForkId add_fork() {
    forks_.resize(std::max(forks_.size(), fork_count_ + 1));
    forks_[fork_count_].clear();
    return fork_count_++;
  }
  ForkId add_fork(BranchId parent) { return branches_[parent].forks.emplace_back(add_fork()); }
  BranchId add_branch(ForkId parent) { return forks_[parent].emplace_back(add_branch()); }

  Branch& operator[](BranchId id) { return branches_[id]; }
  const Branch& operator[](BranchId id) const { return branches_[id]; }
  const std::vector<BranchId>& options(ForkId id) const { return forks_[id]; }
  std::size_t size() const { return branch_count_; }

 private:
  BranchId add_branch() {
    branches_.resize(std::max(branches_.size(), branch_count_ + 1));
    Branch& branch = branches_[branch_count_];
    branch.changes.clear();
    branch.forks.clear();
    branch.move = {};
    return branch_count_++;
  }

  std::vector<Branch> branches_;
  std::vector<std::vector<BranchId>> forks_;
  std::size_t branch_count_ = 0;
  std::size_t fork_count_ = 0;
};

}  // namespace doxa::omas
