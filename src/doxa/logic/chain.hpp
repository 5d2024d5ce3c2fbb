#pragma once

#include <optional>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa {

/// Operands with infix operators between them, as read and before precedence groups them. Keeping
/// them flat lets the parser decide afterwards whether a U splits the whole, as it does in CTL.
class Chain {
 public:
  enum class Infix { Iff, Implies, Or, And, Until, Release, WeakUntil };

  static std::optional<Infix> infix_of(const Token& token);

  explicit Chain(Formula first) : operands_{std::move(first)} {}
  void append(const Token& infix, Formula operand);
  Formula& front() { return operands_.front(); }

  /// Groups by the ordinary precedence. Throws InputError if the result is too deep.
  Formula group() const { return group(0, operands_.size() - 1); }
  /// `f U g`, if one U is the only path operator in the chain.
  std::optional<Formula> split_at_until() const;
  bool has_several_infixes() const { return infixes_.size() > 1; }

 private:
  struct Link {
    Infix infix;
    Location location;
  };

  Formula group(std::size_t first, std::size_t last) const;

  std::vector<Formula> operands_;
  std::vector<Link> infixes_;  ///< Entry i stands between the operands i and i + 1.
};

/// Returns `formula`, or throws InputError if it is deeper than `max_nesting`.
Formula within_depth(Formula formula, const Location& where);

}  // namespace doxa
