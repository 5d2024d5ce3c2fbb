#pragma once

#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

/// Reads rules in MCAPL's syntax, which Gwendolen and environments share:
/// `clear(X) :- block(X), ~on(_, X), [X < 5], !`.
class QueryReader : public TermReader {
 public:
  using TermReader::TermReader;

  /// A new clause, up to but not including its semicolon.
  Rule rule();
  /// Tests between commas.
  Term conjunction();
  /// A literal, a comparison in square brackets, a cut, or `~` before a test or a conjunction in
  /// parentheses.
  virtual Term test();
  /// `X < Y` or `X == Y`, on numbers and variables.
  virtual Term comparison();
};

/// Adds member/2 and nonvar/1.
void add_predefined_rules(Terms& terms, Rules& rules);

}  // namespace doxa::bdi
