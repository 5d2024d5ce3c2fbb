#pragma once

#include <set>

#include "doxa/lang/bdi/goal/linker.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::goal {

ScannerRules scanner_rules();

/// Reads GOAL's Prolog, and the conditions that are made of it. Notes in the program which
/// predicates are asked and which are defined.
class PrologReader : public TermReader {
 public:
  PrologReader(TokenCursor& tokens, Terms& terms, UnlinkedProgram& unlinked)
      : TermReader(tokens, terms, {.word_operators = true, .quoted_atoms = true}),
        unlinked_(unlinked) {}

  /// Starts a clause whose first variables have these names.
  void start(std::span<const std::string_view> parameters = {});
  /// Whether the program has no name for the variable.
  bool is_hidden(Term term) const { return hidden_.contains(term); }
  Term hidden_variable();

  /// A literal that the program may make true.
  Term assertion(std::string_view what);
  /// A tuple of them, between commas.
  Term assertions(std::string_view what);
  /// Literals and `not(literal)`, as (literals to delete, literals to insert).
  Term update(bool deletes);
  Term query();
  Condition condition();
  /// Whether the next tokens are `selector.operator(`.
  bool at_selector() const;

 protected:
  Term primary() override;

 private:
  Term negated(Term part) const { return terms().make(known::negation, {part}); }
  Term conjunction();
  Term test();
  Term control();
  Term comparison(Term left);
  bool at_arithmetic_group() const;
  Term mental_test(std::vector<Term>& goal_tests);
  Term macro_call(std::vector<Term>& goal_tests);

  UnlinkedProgram& unlinked_;
  std::set<Term> hidden_;
};

}  // namespace doxa::bdi::goal
