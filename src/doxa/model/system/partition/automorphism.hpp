#pragma once

#include <vector>

#include "doxa/base/interner.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::partition {

/// Tests renamings of a system's variables. It compares syntax, up to the order and grouping of
/// whatever has none in meaning, so it may miss a symmetry but never invents one.
class AutomorphismTest {
 public:
  /// The new name of each variable, which must have the same range and role.
  using Renaming = std::vector<VariableId>;

  explicit AutomorphismTest(const System& system);

  /// Whether the initial states, the steps and the hazards stay the same.
  bool preserves_system(const Renaming& renaming);
  /// About how many nodes the last such test visited.
  std::size_t cost() const { return cone_.size() + operand_count_; }
  /// Over all calls, equal names mean renamed atoms that are written alike.
  std::vector<Word> name_atoms(std::span<const AtomId> atoms, const Renaming& renaming);

 private:
  Word fingerprint(const Renaming& renaming);
  void name_all(const std::vector<Expr>& cone, const Renaming& renaming);
  Word name_expression(const ExprNode& node, const Renaming& renaming);
  Word name_transition(const Transition& transition, const Renaming& renaming);
  Word name_list(Word kind, std::vector<Word> items);
  Word name_set(Word kind, std::vector<Word> items);
  Word name_nested_set(Word kind, const std::vector<Word>& items);

  const System& system_;
  std::vector<Expr> cone_;  ///< Of the system; empty until its first test.
  Interner names_;
  std::vector<Word> name_of_;  ///< By expression, under the renaming in hand.
  std::size_t operand_count_ = 0;
  Word original_ = 0;
};

}  // namespace doxa::partition
