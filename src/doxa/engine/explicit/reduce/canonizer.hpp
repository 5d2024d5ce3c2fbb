#pragma once

#include <span>
#include <vector>

#include "doxa/engine/explicit/reduce/reduction.hpp"

namespace doxa::explicit_engine {

/// One thread's way to one state among all that differ only in which agent is which.
class Canonizer {
 public:
  using Twins = std::pair<AgentId, AgentId>;

  Canonizer(GroupStepper& groups, const SymmetryClasses& classes, std::size_t agents);

  /// The renaming that gives that state, until the next call. `marks` tell agents apart, too.
  const Permutation& order(const Word* state, std::span<const Word> marks);
  bool is_identity() const { return is_identity_; }

  /// Of a state that is in order: the neighbours in a class whose swap leaves it as it is.
  std::span<const Twins> twins(const Word* state, std::span<const Word> marks);

 private:
  struct Link {
    AgentId from = 0;
    AgentId to = 0;
    std::uint64_t role = 0;
  };
  /// Agents are ordered by who refers to them first, which keeps a hub's part as it is while the
  /// agents that it knows nothing of move.
  struct Colour {
    AgentId holder = 0;
    std::uint64_t role = 0;
    std::uint64_t rest = 0;
    auto operator<=>(const Colour&) const = default;
  };

  void colour(const Word* state, std::span<const Word> marks);
  void refine();
  std::size_t sort_classes();
  /// Tells apart one of several alike agents that are linked to others. False if there are none.
  bool single_out();

  GroupStepper& groups_;
  const SymmetryClasses& classes_;
  SymmetryClasses sorted_;
  std::vector<bool> is_movable_;
  std::vector<Colour> colours_;
  std::vector<Link> links_;  ///< Between agents that can be renamed.
  std::vector<std::uint64_t> neighbours_;
  Permutation renaming_;
  bool is_identity_ = true;
  std::vector<Twins> twins_;
  State swapped_;
};

}  // namespace doxa::explicit_engine
