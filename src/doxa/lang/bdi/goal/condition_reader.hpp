#pragma once

#include "doxa/lang/bdi/goal/prolog_reader.hpp"

namespace doxa::bdi::goal {

/// Reads the conditions of rules, and the macros that stand for them.
class ConditionReader {
 public:
  ConditionReader(TokenCursor& tokens, PrologReader& prolog, UnlinkedProgram& unlinked)
      : tokens_(tokens),
        prolog_(prolog),
        unlinked_(unlinked),
        names_(unlinked.program.names),
        terms_(names_.terms) {}

  /// As a query of the beliefs.
  Term condition();
  /// What follows `#define`.
  void define_macro();
  /// Whether the next tokens are `selector.operator(`.
  bool at_selector() const;

 private:
  Term test();
  Term mental_atom();
  Term macro_call();
  Term expand(const Macro& macro, Term call, const Location& where);

  TokenCursor& tokens_;
  PrologReader& prolog_;
  UnlinkedProgram& unlinked_;
  const Names& names_;
  Terms& terms_;
};

}  // namespace doxa::bdi::goal
