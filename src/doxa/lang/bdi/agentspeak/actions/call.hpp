#pragma once

#include <span>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// One call of an internal action, and the solutions found for it.
struct Call : Forms {
  /// Thrown for arguments of the wrong kind. As in Jason, the call then fails.
  struct Misuse {};

  Call(Reasoner& asking, Term term) : Forms(asking.terms), reasoner(asking), goal(term) {}

  Term operator[](std::size_t index) const { return part(goal, index); }
  std::size_t arity() const { return terms.arguments(goal).size(); }
  bool is_named(std::string_view functor) const { return name(goal) == functor; }
  bool is_free(std::size_t index) const { return terms.is_variable((*this)[index]); }
  std::string words(std::size_t index) const { return plain_text((*this)[index]); }
  // These throw Misuse unless the argument is of their kind.
  std::vector<Term> items(std::size_t index) const;
  std::int64_t integer(std::size_t index) const;
  static void expect(bool condition) {
    if (!condition) {
      throw Misuse();
    }
  }
  /// Throws a Fault, for a use that Jason has and doxa does not.
  void require(bool condition, std::string_view what) const;

  /// A solution in which these arguments have these values, which share the goal's variables.
  void give(std::initializer_list<std::pair<std::size_t, Term>> values);
  void result(Term value) { give({{arity() - 1, value}}); }
  void succeed_if(bool condition) {
    if (condition) {
      give({});
    }
  }
  /// A term with variables of its own, made fit to give.
  Term apart(Term value) const { return shift(terms, value, terms.variables(goal)); }
  /// The same for a list of such terms.
  Term apart(const std::vector<Term>& values) const;
  /// The values of one argument under the solutions of another.
  std::vector<Term> answers(std::size_t pattern, std::size_t formula) const;

  Reasoner& reasoner;
  Term goal;
  std::vector<Term> found;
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
extern const std::span<const Query> term_queries;
extern const std::span<const Query> introspection_queries;
extern const std::span<const Query> collection_queries;

/// "set", "queue" or "map"; empty if the term is none of them.
std::string_view collection_kind(const Reasoner& reasoner, Term term);
/// `whole` with each `pattern` replaced. Throws a Fault if that is a regular expression.
std::string replaced(const Call& call, std::string whole, const std::string& pattern,
                     const std::string& replacement);
/// The elements of a list, set or queue. Throws Misuse for anything else.
std::vector<Term> members_of(const Call& call, Term term);

}  // namespace doxa::bdi::agentspeak
