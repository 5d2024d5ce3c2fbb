#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "doxa/model/state_space.hpp"

namespace doxa::simulate {

/// Follows a linear path formula along runs, one state at a time. For one thread.
class Monitor {
 public:
  enum class Status {
    Open,
    Met,     ///< Whatever follows.
    Broken,  ///< Whatever follows.
    Lost,    ///< It hangs on an atom that cannot be evaluated, or has grown too large to follow.
  };

  explicit Monitor(const Formula& path_formula);

  void restart() { state_ = first_state_; }
  Status observe(const Word* state, Stepper& stepper);
  Status status() const;
  /// The value if the state last observed stayed for ever.
  Truth value_at_rest() const;

 private:
  /// The formula in negation normal form. Operands come before the nodes that use them.
  struct Node {
    Op op = Op::Atom;  ///< Atom for a proposition; otherwise And, Or, Next, Until or Release.
    std::vector<std::uint32_t> operands;
    std::uint32_t proposition = 0;
    bool positive = true;
  };
  /// Nodes that must all hold; and a choice of such sets, none of which includes another.
  using Obligation = std::vector<std::uint32_t>;
  using Obligations = std::vector<Obligation>;
  struct Residue {
    Obligations obligations;
    std::unordered_map<std::string, std::uint32_t> next;  ///< By letter.
  };
  class Progression;

  std::uint32_t node_for(const Formula& formula, bool positive);
  Node make_node(const Formula& formula, bool positive);
  std::uint32_t add_node(Node node);
  std::uint32_t state_for(Obligations obligations);

  std::vector<Node> nodes_;
  std::array<std::unordered_map<Formula, std::uint32_t, FormulaHash>, 2> node_by_sign_;
  std::vector<Formula> propositions_;
  std::string letter_;  ///< The Truth of each proposition in the state last observed.

  std::vector<Residue> states_;
  std::map<Obligations, std::uint32_t> state_by_obligations_;
  std::uint32_t first_state_ = 0;
  std::uint32_t state_ = 0;
};

}  // namespace doxa::simulate
