#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "doxa/lang/labs/syntax/syntax.hpp"

namespace doxa::labs {

/// The values given on the command line, by the extern's name without its underscore.
using Externs = std::map<std::string, std::string>;

/// Where a term stands, which decides what it may mention and how `of` is read.
enum class Context { Constant, Initialiser, Process, Link, Property };

bool is_type_name(const Token& token);
bool is_variable_name(const Token& token);
/// Whether the token is an arithmetic operator or a comparison.
bool continues_comparison(const Token& token);
/// The symbols that terms are written with.
std::vector<std::string> term_symbols();

/// Reads expressions, conditions and statements, and binds the names that are local to them. One
/// grammar serves expressions and conditions, so a bracket never needs a second try.
class TermParser {
 public:
  TermParser(TokenCursor& cursor, const Externs& externs, Diagnostics& diagnostics, Context context)
      : cursor_(cursor), externs_(externs), diagnostics_(diagnostics), context_(context) {}

  Term expression();
  Term condition();
  /// Any number of quantifiers, then a condition.
  Term predicate();
  /// The value of an expression over numbers and externs.
  Value constant();
  Statement assignment();
  /// A statement of a block. The locals that it sets stay bound for this parser.
  Statement statement();

  /// An atom of a doxa formula: a comparison, or a quantified predicate, which ends before the
  /// first `and` or `or` that no condition of LAbS follows.
  Term formula_atom();
  bool at_quantifier() const;

 private:
  struct Binding {
    Term::Kind kind = Term::Kind::Local;
    Value slot = 0;
    std::string_view type;
    bool is_array = false;
  };

  /// Whether all that follows, up to the end of a bracket that opens here, could be LAbS.
  bool at_term() const;
  Term logic();
  Term logic_operand();
  Term comparison();
  Term chain(bool additive);
  Term unary();
  Term bracketed();
  Term function(Term::Kind kind, std::size_t arity);
  Term if_then_else();
  Term any_of();
  Term number();
  Term extern_value();
  Term identity();
  Term reference();
  Term target();
  Term indexed(const Token& name);
  Term owner();
  Term binder(Term::Kind kind);
  Statement pick();
  /// One or more of what `read` reads, with commas between them.
  std::vector<Term> comma_list(Term (TermParser::*read)());
  Term new_local();
  void bind_locals(const Statement& statement, bool is_array);
  Term make(Term::Kind kind, const Location& start, std::vector<Term> operands = {},
            std::vector<Operator> operators = {}) const;

  TokenCursor& cursor_;
  const Externs& externs_;
  Diagnostics& diagnostics_;
  Context context_;
  std::unordered_map<std::string_view, Binding> bindings_;
  Value slots_ = 0;
  bool in_formula_ = false;
};

}  // namespace doxa::labs
