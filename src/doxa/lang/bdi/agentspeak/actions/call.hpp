#pragma once

#include <span>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// One call of an internal action, and the solutions found for it.
struct Call : Forms {
  /// Thrown for arguments of the wrong kind. As in Jason, the call then fails.
  using Misuse = agentspeak::Misuse;

  Call(Reasoner& asking, Term term) : Forms(asking.terms), reasoner(asking), goal(term) {}

  Term operator[](std::size_t index) const { return part(goal, index); }
  std::size_t arity() const { return terms.arguments(goal).size(); }
  bool is_named(std::string_view functor) const { return name(goal) == functor; }
  bool is_free(std::size_t index) const { return terms.is_variable(positive((*this)[index])); }
  /// Also if it is arithmetic that has no value.
  bool is_numeric(std::size_t index) const {
    return terms.is_number((*this)[index]) || terms.kind((*this)[index]) == TermKind::Arithmetic;
  }
  /// Jason would take it for one, as it does all but numbers, strings and collections.
  bool is_formula(std::size_t index) const {
    return !terms.is_number((*this)[index]) && !is_string((*this)[index]) &&
           !is((*this)[index], "$object", 1);
  }
  /// A list that is no body.
  bool has_list(std::size_t index) const {
    return is_list((*this)[index]) && !is_body((*this)[index]);
  }
  /// Throws a Fault for a name that doxa keeps for itself.
  Term atom_named(std::string_view text) const;
  /// The text of an argument, for a message or for printing.
  std::string quoted(std::size_t index) const;
  /// The same, for a string that the program is to get.
  std::string spelling(std::size_t index) const;
  /// The same, except that a string loses its quotes.
  std::string words(std::size_t index) const;
  /// What a list ends in: known::nil or a variable.
  Term tail(std::size_t index) const;
  // These throw Misuse unless the argument is of their kind.
  std::vector<Term> items(std::size_t index) const;
  std::int64_t integer(std::size_t index) const;
  /// For what Jason does not check, so that Java throws.
  static void expect(bool condition) {
    if (!condition) {
      throw Misuse();
    }
  }
  /// For what Jason checks. `reason` ends its message, and {} in it stands for the argument.
  void check(bool condition, std::string_view reason, std::size_t index = 0) const;
  [[noreturn]] static void complain(std::string message) {
    throw Misuse{"internal_action", std::move(message)};
  }
  /// Throws a Fault, for a use that Jason has and doxa does not.
  void require(bool condition, std::string_view what) const;

  /// A solution in which these arguments have these values, which share the goal's variables.
  void give(std::initializer_list<std::pair<std::size_t, Term>> values);
  void result(Term value) { give({{arity() - 1, value}}); }
  /// The same, but with the value on the left of `=`, so that it is its annotations that have to be
  /// among the argument's.
  void offer(std::size_t index, Term value);
  void succeed_if(bool condition) {
    if (condition) {
      give({});
    }
  }
  /// A term with variables of its own, made fit to give.
  Term apart(Term value) const { return shift(terms, value, terms.variables(goal)); }
  /// The same for a list of such terms.
  Term apart(const std::vector<Term>& values) const;
  /// The values of one argument under the solutions of another. They share the goal's variables.
  std::vector<Term> answers(std::size_t pattern, std::size_t formula,
                            std::size_t limit = Reasoner::unlimited);

  Reasoner& reasoner;
  Term goal;
  std::vector<Term> found;        ///< A goal for each solution.
  Term lasting = known::succeed;  ///< See Answers.
};

struct Query {
  std::string_view name;
  std::size_t fewest;
  std::size_t most;
  void (*answer)(Call&);
  bool needs_values = true;  ///< Of any random numbers in its arguments.
};

inline constexpr std::size_t any_number = Reasoner::unlimited;

extern const std::span<const Query> list_queries;
extern const std::span<const Query> text_queries;
extern const std::span<const Query> output_queries;
extern const std::span<const Query> formula_queries;
extern const std::span<const Query> term_queries;
extern const std::span<const Query> goal_queries;
extern const std::span<const Query> introspection_queries;
extern const std::span<const Query> collection_queries;

/// The elements of an argument that is a list, set or queue. Throws Misuse for anything else.
std::vector<Term> members_of(const Call& call, std::size_t index);

}  // namespace doxa::bdi::agentspeak
