#pragma once

#include <map>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::agentspeak {

std::vector<Token> scan_program(const Location& text, Diagnostics& diagnostics);
/// Whether each backslash in a string token starts an escape that Jason has.
bool has_valid_escapes(std::string_view token);

/// What the readers of all the files of one program note.
struct ParseContext {
  Program& program;
  Diagnostics& diagnostics;
  /// A file may have been written for an older Jason. A text that a running program reads may not.
  bool reads_file = false;
  /// The predicate that register_function has given for a name and an arity.
  std::map<std::pair<std::string, std::size_t>, Term> functions;
  /// The class that register_function has given for a name.
  std::map<std::string, Term, std::less<>> java_functions;
  std::vector<std::pair<Term, Location>> loadable;  ///< The files that .include names.
};

/// Reads terms and logical formulas, with their namespaces, functions and internal actions.
class FormulaReader : public TermReader {
 public:
  /// `space` is the namespace into which the file is loaded.
  FormulaReader(TokenCursor& cursor, Terms& table, ParseContext& parse, Term space);

  Term formula();
  /// A literal that is no internal action.
  Term plain_literal(std::string_view what);

  Term space() const { return space_; }
  void set_space(Term space) { space_ = space; }
  /// From here on, this name stands for a namespace that no other file can name; or again for
  /// itself.
  void declare_namespace(Term name, bool is_local);

 protected:
  /// A trigger, plan, rule or body between braces.
  virtual Term quotation() = 0;
  /// Puts a literal or a variable in the current namespace, unless it names its own.
  Term qualified(Term literal) const;
  bool at_namespace() const { return tokens().at("::") || tokens().peek(1).is("::"); }

  Forms forms_;
  ParseContext& parse_;
  /// Code is being read that is meant to be run, and not to be matched against other code.
  bool reads_runnable_code_ = true;

 private:
  Term argument() override;
  Term element() override;
  Term operation(const Token& symbol, const std::vector<Term>& operands) override;
  Term arranged(Term annotations) override;
  bool can_be_placed(Term literal) const override;
  std::string string_value(const Token& token) const override;
  Term primary() override;
  Term namespace_named(Term name) override;

  Term chain(std::string_view symbol, Term connective, Term (FormulaReader::*read)());
  Term conjunction();
  Term negation();
  void expect_formula(Term term, const Token& start) const;
  bool at_compared_code() const;
  Term relation();
  bool is_registered(std::string_view name) const;
  Term call();
  Term internal_action(const Token& start, std::vector<Term> operands);
  void report_missing(const Token& start, std::size_t arity);
  void add_interpolated_values(std::vector<Term>& operands);
  Term with_new_variables(Term term);
  void note_creation(const Token& start, const std::vector<Term>& operands);

  Term file_space_;
  Term space_;
  bool in_arguments_ = false;  ///< Those are in the default namespace.
  std::map<Term, Term> local_spaces_;
};

}  // namespace doxa::bdi::agentspeak
