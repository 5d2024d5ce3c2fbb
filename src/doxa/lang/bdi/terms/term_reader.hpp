#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// A variable, or a name that may start with a dot and hold dots: `.send`, `math.abs`. A dot at the
/// end is left out, since it may close a clause.
std::size_t match_dotted_name(std::string_view rest);
/// Comments, strings, numbers, dotted names and the symbols of terms. A language adds its own.
ScannerRules term_scanner_rules();

/// Where the languages' terms differ.
struct TermSyntax {
  bool annotations = false;      ///< `p[source(a)]`
  bool strong_negation = false;  ///< `~p`
  bool word_operators = false;   ///< `div` and `mod`
  bool quoted_atoms = false;     ///< 'Single quotes' make an atom, not a string.
  bool escapes = false;          ///< `\n`, `\t` and `\"` in strings.
  bool namespaces = false;       ///< `space::p` and `::p`
  /// Jason's habits: a quoted atom keeps its quotes, -2**2 is 4, and +1 and [|Rest] are terms.
  bool like_jason = false;
};

/// Reads terms, and numbers their variables. Arithmetic has `+ - * / % **` with the usual
/// precedence. A language overrides the virtual members to add forms of its own.
class TermReader {
 public:
  TermReader(TokenCursor& tokens, Terms& terms, const TermSyntax& syntax = {})
      : tokens_(tokens), terms_(terms), syntax_(syntax) {}
  virtual ~TermReader() = default;

  /// Forgets the variables' names, and numbers them from 0 again.
  void start_clause();
  /// The clause's variable of this name. Each `_` is a new one.
  Term variable(std::string_view name);
  /// How many variables the clause has so far.
  Word variable_count() const { return variable_count_; }
  bool has_variable(std::string_view name) const { return variables_.contains(name); }
  static bool is_variable_name(const Token& token);

  /// A variable, or a name with any arguments. `what` names it in an error: "a belief".
  Term literal(std::string_view what);
  /// Any term.
  Term expression();

 protected:
  /// What may stand between the commas of a structure or list, and in parentheses.
  virtual Term argument() { return expression(); }
  /// An operand of arithmetic.
  virtual Term primary();
  /// What the name before `::` stands for. It is no_term in `::p`.
  virtual Term namespace_named(Term name) {
    return name == no_term ? Term{known::default_space} : name;
  }

  TokenCursor& tokens() const { return tokens_; }
  Terms& terms() const { return terms_; }
  std::vector<Term> arguments();
  Term list();

 private:
  Term product();
  Term power();
  Term signed_primary();
  Term number();
  std::string string_value(const Token& token) const;

  TokenCursor& tokens_;
  Terms& terms_;
  TermSyntax syntax_;
  std::map<std::string_view, Term> variables_;
  Word variable_count_ = 0;
};

}  // namespace doxa::bdi
