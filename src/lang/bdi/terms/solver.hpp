#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"

namespace doxa::bdi {

/// `head :- body`. The two share their variables.
struct Rule {
  Term head = no_term;
  Term body = known::succeed;
  Location location;
};

class Rules {
 public:
  void add(const Terms& terms, const Rule& rule) {
    by_name_[terms.name(terms.bare(rule.head))].push_back(rule);
  }
  /// In the order in which they were added.
  std::span<const Rule> named(Term name) const;

 private:
  std::unordered_map<Term, std::vector<Rule>> by_name_;
};

/// What a query is asked of. Facts are tried first, then rules, each in their order. A language
/// whose rules come and go keeps them among the facts, as known::clause.
struct Database {
  std::span<const Term> facts;
  const Rules* rules = nullptr;
  Extensions* extensions = nullptr;
  /// The rules that such clauses were written as, for a Fault to name.
  const std::unordered_map<Term, Rule>* origins = nullptr;
};

/// Answers Prolog queries. A goal is a literal, a variable (which unbound matches any fact), or a
/// structure named by one of the goals in `known`. A query that runs away throws a Fault that names
/// the rule.
class Solver {
 public:
  Solver(Terms& terms, const Database& database, std::uint64_t allowance = default_query_steps)
      : terms_(terms), database_(database), bindings_(terms, database.extensions, allowance) {}

  Bindings& bindings() { return bindings_; }
  /// Leaves the first solution in bindings(); without one, leaves them as they were.
  bool solve(Ref goal);
  /// Replaces the solution of the latest solve() by the next.
  bool next();

  // These three take a goal whose variables are its own, and leave the bindings as they were.
  bool holds(Term goal);
  /// The goal under its first solution.
  std::optional<Term> first(Term goal);
  /// `pattern`, which shares the goal's variables, under each solution.
  std::vector<Term> all(Term pattern, Term goal);

 private:
  static constexpr Word finished = ~Word{0};

  /// One link of a continuation.
  struct Goal {
    enum class Kind { Call, Commit, Collect };
    Ref ref;
    Word next = finished;
    Word barrier = 0;  ///< A cut leaves this many choices.
    Word depth = 0;
    Kind kind = Kind::Call;
    const Rule* rule = nullptr;
  };

  /// How to try a goal again.
  struct Choice {
    Word goal = 0;
    Word alternative = 0;
    Ref rest;  ///< What is left of a list, or the solutions that an extension gave.
    Bindings::Mark mark;
    std::size_t goals = 0;
  };

  bool run(bool backtrack);
  bool attempt(const Choice& at);
  bool call_literal(const Choice& at, Ref literal);
  bool call_rules(const Choice& at, Ref literal, std::size_t first_alternative);
  void enter_body(const Goal& caller, Ref body, const Rule* rule);
  bool match_clause(const Goal& goal, Ref literal, Ref head);
  bool call_control(const Choice& at, Ref ref);
  bool call_condition(const Choice& at, Ref condition, Ref then, Ref otherwise);
  bool call_find_all(const Choice& at, Ref ref);
  bool call_member(const Choice& at, Ref ref);
  bool compare(Term relation, Ref left, Ref right);

  Choice choice_at(Word goal) const { return {goal, 0, {}, bindings_.mark(), goals_.size()}; }
  void retry_later(Choice at, std::size_t alternative, Ref rest = {});
  /// Puts `ref` before the present continuation, in the scope of `parent`.
  Goal& push(Goal parent, Ref ref, Goal::Kind kind = Goal::Kind::Call);
  void push_call(Goal parent, Term name, Ref first, Ref second);

  Terms& terms_;
  Database database_;
  Bindings bindings_;
  Bindings::Mark start_;
  std::vector<Goal> goals_;
  std::vector<Choice> choices_;
  std::vector<std::vector<Term>> collected_;
  Word current_ = finished;
};

}  // namespace doxa::bdi
