#pragma once

#include <deque>

#include "doxa/lang/omas/planner.hpp"

namespace doxa::omas {

class OutcomeFilter;

/// The states that an effect tree leads to, each as a mask over the tuples that can be in it.
class Outcomes {
 public:
  using Mask = std::uint64_t;

  explicit Outcomes(const Situation& source) : source_(source) {}

  /// The table also takes in `usual`, if that leaves a mask at one word. With a filter, some
  /// outcomes that earlier calls with it have listed are left out.
  void list_all(const EffectTree& tree, const KeepAlive& keep_alive, const Tuples& usual = {},
                OutcomeFilter* filter = nullptr);
  /// One, by a random branch at each fork.
  void pick_one(const EffectTree& tree, Random& random);
  /// Those that agree with `target` on all tuples without a fresh individual, with their moves.
  void list_towards(const EffectTree& tree, const Tuples& target);

  /// The tuples that the bits of a mask stand for.
  const Tuples& table() const { return table_; }
  std::size_t size() const { return set_.size() / stride_; }
  std::size_t mask_words() const { return words_; }
  const Mask* mask(std::size_t outcome) const { return &set_[outcome * stride_]; }
  void write(std::size_t outcome, Tuples& tuples) const;
  bool has_fresh_individual(std::size_t outcome) const;
  /// One way to the outcome. Only after list_towards().
  std::vector<Move> moves_to(std::size_t outcome) const;

 private:
  /// Outcomes one after another: each is its mask, the mask of the tuples that later changes must
  /// leave alone, and, if moves are traced, its place in `trails_`.
  using Set = std::vector<Mask>;

  /// The masks that each branch has.
  enum Role : std::size_t { Adds, Removes, Erases, Locks, RoleCount };

  struct Trail {
    std::size_t earlier = 0;
    Move move;
  };

  void prepare(const EffectTree& tree, bool traced, const Tuples& usual = {});
  void compile(EffectTree::BranchId branch);
  void mark(Mask* mask, Tuple tuple) const;
  Mask* masks_of(EffectTree::BranchId branch, Role role) {
    return &masks_[(branch * RoleCount + role) * words_];
  }
  Set union_of(Role role);
  void rule_out_branches(const Set& wanted);

  void describe_fork(EffectTree::ForkId fork, Set& description, Mask& touched);
  void apply_filter(std::span<const EffectTree::ForkId> rest, OutcomeFilter& filter);

  void take_branch(EffectTree::BranchId branch, Set& set, std::size_t depth);
  void take_fork(EffectTree::ForkId fork, Set& set, std::size_t depth);
  template <std::size_t FixedWords>
  void apply(EffectTree::BranchId branch, Set& set);
  template <std::size_t FixedWords>
  void drop_repeats(Set& set);

  const Situation& source_;
  const EffectTree* tree_ = nullptr;
  const KeepAlive* keep_alive_ = nullptr;
  Random* random_ = nullptr;

  Tuples table_;
  Tuples wider_table_;
  std::size_t words_ = 1;
  std::size_t stride_ = 2;
  Set masks_;
  Set fresh_;  ///< The tuples with a fresh individual.
  std::vector<bool> ruled_out_;
  std::vector<Trail> trails_;

  Set set_;
  std::deque<std::pair<Set, Set>> scratch_;  ///< By depth.
  std::vector<std::uint32_t> slots_;
};

}  // namespace doxa::omas
