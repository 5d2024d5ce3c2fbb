#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "doxa/logic/formula.hpp"
#include "doxa/model/system/encoding.hpp"

namespace doxa::sat_engine {

/// What a witness must show: an existential formula in negation normal form, as a graph in which
/// operands come before their users. Every node is true or false at a position of a path.
struct Goal {
  using NodeId = std::uint32_t;

  enum class Kind {
    Condition,
    And,
    Or,
    Next,
    Until,
    Release,
    Endless,  ///< The path can go on for ever.
    Link,     ///< The operand holds at a related position of some path.
  };

  enum class Relation {
    SameState,
    Pooled,  ///< The agents together cannot tell the two states apart. With none, any state does.
    Single,  ///< One of the agents cannot.
    Chain,   ///< A chain of those.
  };

  struct Node {
    Kind kind = Kind::Condition;
    std::vector<NodeId> operands;
    Bit condition = Circuit::no;
    Relation relation = Relation::SameState;
    std::vector<AgentId> agents;
  };

  std::vector<Node> nodes;
  NodeId root = 0;                 ///< Holds at the start of the first path.
  std::optional<NodeId> fairness;  ///< Holds at the start of every path.

  bool contains(Kind kind) const;
  /// The most paths that a witness can need if none is longer than `bound`, after Męski, Penczek,
  /// Szreter, Woźna-Szcześniak and Zbrzezny. It saturates at about a million.
  std::size_t most_paths(std::size_t bound) const;
};

/// Says why an engine cannot take a formula.
class OutsideFragment : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a propositional formula is known to have the truth value `value`. Where an atom's fault
/// leaves it unknown, it has neither.
Bit known_to_be(bool value, const Formula& propositional, Encoding& encoding);

/// The goal of showing that `formula` has the truth value `value` in an initial state. Throws
/// OutsideFragment if no finite tree of paths could.
Goal goal_of(bool value, const Formula& formula, const std::vector<Formula>& fairness,
             Encoding& encoding);

/// The goal of reaching one of `conditions`, which become its first nodes.
Goal goal_of_reaching(const std::vector<Bit>& conditions);

}  // namespace doxa::sat_engine
