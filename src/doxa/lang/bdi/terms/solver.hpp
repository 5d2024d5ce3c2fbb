#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"
#include "doxa/lang/bdi/terms/choices.hpp"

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
  /// In no particular order.
  std::vector<Rule> all() const;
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
  /// If set, facts that only their names put in order may be tried in any order, and these choose
  /// among the first solutions that this allows. The solver may then throw NoSuchOrder.
  Choices* order = nullptr;
  bool only_counts = false;  ///< Nobody can tell in which order the solutions come.
};

/// The choices made so far lead nowhere, so the computation that made them is to be forgotten.
struct NoSuchOrder {};

/// Calls `run` once for each sequence of choices that it can make.
template <typename Run>
void for_each_sequence(const Run& run) {
  Choices choices;
  do {
    try {
      run(choices);
    } catch (const NoSuchOrder&) {
      continue;
    }
  } while (choices.advance());
}

/// Whether two different terms come in the same order in a set, however their names are spelt.
bool is_order_free_of_names(const Terms& terms, Term left, Term right);
/// The position of the first of a set's elements or, with `order`, of any that a renaming could
/// make the first.
std::size_t first_of(const Terms& terms, std::span<const Term> sorted, Choices* order);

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
  /// The same, where it matters which solution is the first: see Database::order.
  bool solve_first(Ref goal);
  /// Replaces the solution of the latest solve() by the next.
  bool next();

  /// A choice on the way to a solution.
  struct Step {
    Word alternative = 0;
    Term rest = no_term;
    Term fact = no_term;  ///< The one that it took, if it is between facts.

    bool operator==(const Step&) const = default;
  };
  /// Those of the present solution. Two solutions part at the first step in which they differ.
  std::vector<Step> path() const;
  /// Makes next() go back only to the choices that took a fact which passes the test.
  void retry_only(const std::function<bool(Term)>& test);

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
    // The rest serves Database::order.
    Term asked = no_term;  ///< The literal as it was called, if it had variables and used a fact.
    Term used = no_term;   ///< That fact.
    Term passed_over = no_term;  ///< The latest fact that gave a solution which was not taken.
    bool is_spent = false;
    bool is_last_resort = false;
  };

  bool run(bool backtrack);
  bool attempt(const Choice& at);
  bool has_rival(const Choice& choice) const;
  bool passes_over_solution(std::size_t barrier);
  bool call_literal(const Choice& at, Ref literal);
  bool call_rules(const Choice& at, Ref literal, std::size_t first_alternative);
  void enter_body(const Goal& caller, Ref body, const Rule* rule);
  bool match_fact(const Goal& goal, Ref literal, Ref fact);
  bool call_subset(const Choice& at, Ref ref);
  bool call_control(const Choice& at, Ref ref);
  bool call_condition(const Choice& at, Ref condition, Ref then, Ref otherwise);
  bool call_find_all(const Choice& at, Ref ref);
  bool call_member(const Choice& at, Ref ref);
  Ref worked_out(Ref ref);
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
