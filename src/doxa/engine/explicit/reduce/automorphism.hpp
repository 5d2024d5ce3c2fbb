#pragma once

#include <vector>

#include "doxa/base/interner.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::explicit_engine {

/// Tests renamings of a system's variables. It compares syntax, up to the order and grouping of
/// whatever has none in meaning, so it may miss a symmetry but never invents one.
class AutomorphismTest {
 public:
  /// The new name of each variable, which must have the same range and role.
  using Renaming = std::vector<VariableId>;

  AutomorphismTest(const System& system, const Observed& observed);

  /// Whether the initial states, the steps, the hazards and each observed condition stay the same.
  bool preserves_all(const Renaming& renaming);
  /// About how many nodes one test visits.
  std::size_t cost() const { return cone_.size() + operand_count_; }

 private:
  Word fingerprint(const Renaming& renaming);
  Word name_expression(const ExprNode& node, const Renaming& renaming);
  Word name_transition(const Transition& transition, const Renaming& renaming);
  Word name_condition(const Formula& condition);
  Word name_list(Word kind, std::vector<Word> items);
  Word name_set(Word kind, std::vector<Word> items);
  Word name_nested_set(Word kind, const std::vector<Word>& items);

  const System& system_;
  const Observed& observed_;
  std::vector<Expr> cone_;
  Interner names_;
  std::vector<Word> name_of_;  ///< By expression, under the renaming in hand.
  std::size_t operand_count_ = 0;
  Word original_ = 0;
};

}  // namespace doxa::explicit_engine
