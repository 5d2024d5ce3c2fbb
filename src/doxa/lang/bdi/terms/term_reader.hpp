#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// A variable, or a name that may start with a dot and hold dots: `.send`, `math.abs`. A dot at the
/// end is left out, since it may close a clause.
std::size_t match_dotted_name(std::string_view rest);
/// The length of a name of `length` characters, with the further parts that any of `joiners` add.
std::size_t match_name_parts(std::string_view rest, std::size_t length, std::string_view joiners);

/// Comments, strings, numbers, dotted names and the symbols of terms. A language adds its own.
ScannerRules term_scanner_rules();

/// What a table of spellings gives for the token.
template <typename T, std::size_t Size>
std::optional<T> meaning_of(const Token& token,
                            const std::pair<std::string_view, T> (&table)[Size]) {
  const auto* row =
      std::ranges::find_if(table, [&](const auto& each) { return token.is(each.first); });
  return row == std::end(table) ? std::nullopt : std::optional(row->second);
}

/// One item or more, with `separator` between them.
template <typename Read>
auto separated(TokenCursor& tokens, std::string_view separator, const Read& read) {
  std::vector<decltype(read())> items;
  do {
    items.push_back(read());
  } while (tokens.accept(separator));
  return items;
}

/// Where the languages' terms differ.
struct TermSyntax {
  bool annotations = false;      ///< `p[source(a)]`
  bool strong_negation = false;  ///< `~p`
  bool word_operators = false;   ///< `div` and `mod`
  bool quoted_atoms = false;     ///< 'Single quotes' make an atom, not a string.
  bool escapes = false;          ///< `\n`, `\t` and `\"` in strings.
  bool namespaces = false;       ///< `space::p` and `::p`
  /// Jason's habits: a quoted atom keeps its quotes, -2**2 is 4, +1 and [|Rest] are terms, and
  /// _Name is a new variable each time.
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
  /// The variables that have names, by those.
  const std::map<std::string_view, Term>& named_variables() const { return variables_; }
  static bool is_variable_name(const Token& token);

  /// A variable, or a name with any arguments. `what` names it in an error: "a belief".
  Term literal(std::string_view what);
  /// The same, but not a variable.
  Term head(std::string_view what);
  /// Any term.
  Term expression();

 protected:
  /// What may stand between the commas of a structure or list, and in parentheses.
  virtual Term argument() { return expression(); }
  /// The same for a list, with Jason's habits.
  virtual Term element() { return expression(); }
  /// An arithmetic operator with one or two operands.
  virtual Term operation(const Token& symbol, const std::vector<Term>& operands);
  /// The annotations of a literal, from the list that is written.
  virtual Term arranged(Term annotations) { return annotations; }
  /// Whether a namespace before this literal has an effect.
  virtual bool can_be_placed(Term /*literal*/) const { return true; }
  virtual std::string string_value(const Token& token) const;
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

  TokenCursor& tokens_;
  Terms& terms_;
  TermSyntax syntax_;
  std::map<std::string_view, Term> variables_;
  Word variable_count_ = 0;
};

}  // namespace doxa::bdi
