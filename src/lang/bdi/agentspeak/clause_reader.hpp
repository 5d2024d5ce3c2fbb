#pragma once

#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::agentspeak {

/// Throws InputError at a symbol of a part of Jason that doxa does not have.
std::vector<Token> scan_program(const Location& text, Diagnostics& diagnostics);

/// Reads formulas, bodies and plans.
class ClauseReader final : public TermReader {
 public:
  /// The sites of the text, and what it mentions, are noted in `program`.
  ClauseReader(TokenCursor& cursor, Terms& table, Program& program, Diagnostics& diagnostics);

  bool at_plan() const { return tokens().at("@") || tokens().at("+") || tokens().at("-"); }
  Term plan();
  Term formula();
  /// A literal that is no internal action.
  Term plain_literal(std::string_view what);

 private:
  Term argument() override { return formula(); }
  Term primary() override;

  Term conjunction();
  Term relation();
  Term dotted(Term term, const Token& start);
  Term quotation();
  Term trigger();
  Term rest_of_plan(Term label, Term event, const Location& start);
  Term body();
  std::vector<Term> concurrent(std::string_view fork);
  Term branch();
  Term deed();
  Term control(std::string_view keyword);
  Term block();
  Term site(const Location& where);
  void note_mention(Term step, const Location& where);

  Forms forms_;
  Program& program_;
  Diagnostics& diagnostics_;
  std::vector<bool> in_list_;  ///< For each token. There, a bar starts the tail and is no "or".
  int quotations_ = 0;
  bool in_wait_ = false;
};

}  // namespace doxa::bdi::agentspeak
