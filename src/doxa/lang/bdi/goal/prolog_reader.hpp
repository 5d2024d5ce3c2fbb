#pragma once

#include <string_view>
#include <vector>

#include "doxa/lang/bdi/goal/linker.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::goal {

ScannerRules scanner_rules();

/// Where a query stands, which decides what MCAPL makes of it.
enum class Place { Clause, Precondition, Belief, Goal };

/// Reads GOAL's Prolog. Notes in the program which predicates are asked and which are defined.
class PrologReader : public TermReader {
 public:
  PrologReader(TokenCursor& tokens, Terms& terms, UnlinkedProgram& unlinked,
               Diagnostics& diagnostics)
      : TermReader(tokens, terms, {.word_operators = true, .quoted_atoms = true}),
        unlinked_(unlinked),
        names_(unlinked.program.names),
        diagnostics_(diagnostics) {}

  void start();
  /// The variable that has the characters of an atom as its name; for `none`, a new one.
  Term variable_named(Term name);
  /// Of the clause's variables so far, as in an ActionRule.
  std::vector<Term> variable_names();

  /// A literal that the program may make true.
  Term assertion(std::string_view what);
  /// A tuple of literals and their negations. With `deletes`, each stands for its opposite.
  Term changes(bool deletes);
  Term query(Place place);

  /// Warns of a form that doxa reads as Prolog does, and MCAPL not at all.
  void warn_of_foreign(const Location& where, std::string_view what) const;
  Diagnostics& diagnostics() const { return diagnostics_; }

 protected:
  Term primary() override;

 private:
  void warn_of_keyword() const;
  Term negated(Term part) const { return terms().make(known::negation, {part}); }
  Term group(Place place, bool has_brackets);
  Term test(Place place);
  Term control(Place place);
  Term predicate(Place place, Term literal, const Location& where);
  Term comparison(const Token& first, Term left, bool left_is_new);
  bool at_arithmetic_group() const;

  UnlinkedProgram& unlinked_;
  const Names& names_;
  Diagnostics& diagnostics_;
  std::size_t clause_start_ = 0;
  std::size_t unnamed_read_ = 0;
  std::vector<Term> unwritten_names_;  ///< Those that macros have brought in.
};

}  // namespace doxa::bdi::goal
