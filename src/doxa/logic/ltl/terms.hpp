#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa::ltl {

using TermId = std::uint32_t;
/// Twice the proposition, plus one if it is negated.
using LiteralId = std::uint32_t;

enum class Kind { True, False, Literal, And, Or, Next, Until, Release };

/// A path formula in negation normal form. F f is `true U f`, and G f is `false R f`.
struct Term {
  Kind kind = Kind::True;
  std::vector<TermId> operands;
  LiteralId literal = 0;

  bool temporal = false;
  bool eventual = false;   ///< Putting states in front of a run keeps it true.
  bool universal = false;  ///< Taking states from the front of a run keeps it true.
};

/// Path formulas, simplified as they are built and stored once each. The rules are those of
/// Etessami and Holzmann, and of Somenzi and Bloem; each is written once for itself and its dual.
class Terms {
 public:
  static constexpr TermId truth = 0;
  static constexpr TermId falsity = 1;

  explicit Terms(Budget& budget);

  TermId add(const Formula& formula, bool positive = true);
  const Term& operator[](TermId id) const { return *terms_[id]; }
  const std::vector<Formula>& propositions() const { return propositions_; }
  /// Whether the term is G F f, with no temporal operator in f.
  bool is_recurrence(TermId id) const;

 private:
  TermId convert(const Formula& formula, bool positive);
  TermId literal(const Formula& proposition, bool positive);
  TermId intern(Term term);

  TermId junction(Kind kind, const std::vector<TermId>& operands);
  void merge_alike(Kind kind, std::vector<TermId>& operands);
  void drop_absorbed(Kind kind, std::vector<TermId>& operands);
  TermId next(TermId operand);
  TermId temporal(Kind kind, TermId left, TermId right);
  TermId unary_temporal(Kind kind, TermId operand);
  bool is_unary(TermId id, Kind kind) const;

  /// True only if the first implies the second, as far as their shapes show.
  bool implies(TermId premise, TermId conclusion);
  bool derive(TermId premise, TermId conclusion);

  Budget& budget_;
  std::vector<const Term*> terms_;
  struct ByShape {
    bool operator()(const Term& left, const Term& right) const;
  };
  std::map<Term, TermId, ByShape> ids_;
  std::vector<Formula> propositions_;
  std::unordered_map<Formula, std::uint32_t, FormulaHash> proposition_ids_;
  std::unordered_map<Formula, TermId, FormulaHash> converted_[2];
  std::unordered_map<std::uint64_t, bool> implications_;
};

}  // namespace doxa::ltl
