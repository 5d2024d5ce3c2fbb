// Depth-first resolution without recursion. What remains to be proved is a linked list of goals in
// an arena, whose head is `current_`. A choice records the sizes of the arena and of the bindings,
// so that backtracking is truncation.

#include "doxa/lang/bdi/terms/solver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

/// Rules may call each other to a depth of the allowance divided by this.
constexpr std::uint64_t steps_per_level = 100;

/// Whether the goal that `name` stands for takes this many arguments.
bool fits_arity(Term name, std::size_t arity) {
  switch (name) {
    case known::conjunction:
    case known::disjunction:
      return true;
    case known::succeed:
    case known::fail:
    case known::cut:
      return arity == 0;
    case known::negation:
    case known::is_bound:
      return arity == 1;
    case known::if_then_else:
    case known::find_all:
      return arity == 3;
    default:
      return arity == 2;
  }
}

}  // namespace

std::span<const Rule> Rules::named(Term name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::span<const Rule>() : found->second;
}

std::vector<Rule> Rules::all() const {
  std::vector<Rule> rules;
  for (const auto& [name, namesakes] : by_name_) {
    append_all(rules, namesakes);
  }
  return rules;
}

bool Solver::solve(Ref goal) {
  bindings_.renew_allowance();
  start_ = bindings_.mark();
  goals_.assign(1, {goal});
  choices_.clear();
  collected_.clear();
  current_ = 0;
  return run(false);
}

bool Solver::next() {
  return run(true);
}

std::vector<Solver::Step> Solver::path() const {
  return transformed(choices_, [](const Choice& choice) {
    return Step{choice.alternative, choice.rest.term, choice.used};
  });
}

void Solver::retry_only(const std::function<bool(Term)>& test) {
  for (Choice& choice : choices_) {
    choice.is_spent = choice.is_spent || choice.used == no_term || !test(choice.used);
  }
}

bool Solver::holds(Term goal) {
  const Bindings::Mark before = bindings_.mark();
  const bool solved = solve(bindings_.fresh(goal));
  bindings_.undo(before);
  return solved;
}

std::optional<Term> Solver::first(Term goal) {
  const Bindings::Mark before = bindings_.mark();
  const Ref ref = bindings_.fresh(goal);
  const std::optional<Term> found =
      solve_first(ref) ? std::optional(bindings_.resolve(ref)) : std::nullopt;
  bindings_.undo(before);
  return found;
}

std::vector<Term> Solver::all(Term pattern, Term goal) {
  const Bindings::Mark before = bindings_.mark();
  const Word base = bindings_.allocate(std::max(terms_.variables(pattern), terms_.variables(goal)));
  std::vector<Term> found;
  for (bool solved = solve({goal, base}); solved; solved = next()) {
    found.push_back(bindings_.resolve({pattern, base}));
  }
  bindings_.undo(before);
  return found;
}

bool Solver::run(bool backtrack) {
  const Rule* latest = nullptr;
  try {
    while (backtrack || current_ != finished) {
      if (backtrack && choices_.empty()) {
        bindings_.undo(start_);
        return false;
      }
      const Choice at = backtrack ? choices_.back() : choice_at(current_);
      if (backtrack) {
        choices_.pop_back();
        bindings_.undo(at.mark);
        goals_.resize(at.goals);
      }
      const Rule* rule = goals_[at.goal].rule;
      latest = rule != nullptr && rule->location.source != nullptr ? rule : latest;
      backtrack = at.is_spent || !attempt(at);
      if (backtrack && at.is_last_resort) {
        throw NoSuchOrder();
      }
    }
    return true;
  } catch (Fault& fault) {
    if (latest != nullptr) {
      fault.blame(fmt::format("in the rule for {} on line {}", signature_of(terms_, latest->head),
                              latest->location.line()),
                  latest->location);
    }
    throw;
  }
}

void Solver::retry_later(Choice at, std::size_t alternative, Ref rest) {
  at.alternative = static_cast<Word>(alternative);
  at.rest = rest;
  choices_.push_back(at);
}

Solver::Goal& Solver::push(Goal parent, Ref ref, Goal::Kind kind) {
  goals_.push_back({ref, current_, parent.barrier, parent.depth, kind, parent.rule});
  current_ = static_cast<Word>(goals_.size() - 1);
  return goals_.back();
}

void Solver::push_call(Goal parent, Term name, Ref first, Ref second) {
  push(parent, bindings_.combined(name, first, second));
}

bool Solver::attempt(const Choice& at) {
  bindings_.spend();
  const Goal goal = goals_[at.goal];
  current_ = goal.next;
  if (goal.kind == Goal::Kind::Collect) {
    collected_.back().push_back(bindings_.resolve(goal.ref));
    return false;
  }
  Extensions* extensions = database_.extensions;
  Ref ref = bindings_.follow(goal.ref);
  if (terms_.is(ref.term, known::scoped, 2)) {
    // A variable in a namespace may stand for a formula, which is in none.
    const Ref core = bindings_.follow_to_core(ref);
    const Term functor = terms_.name(core.term);
    if (functor <= known::last_goal || (extensions != nullptr && extensions->expands(core.term))) {
      ref = core;
    }
  }
  if (goal.kind == Goal::Kind::Commit || ref.term == known::cut) {
    if (goal.kind != Goal::Kind::Commit && passes_over_solution(goal.barrier)) {
      return false;
    }
    choices_.resize(std::min<std::size_t>(choices_.size(), goal.barrier));
    return true;
  }
  if (at.alternative == 0 && extensions != nullptr && extensions->expands(ref.term)) {
    Resolver resolver(bindings_);
    push(goal, resolver.linked(extensions->expansion(resolver(ref))));
    return true;
  }
  const Term name = terms_.name(ref.term);
  if (name <= known::last_goal && fits_arity(name, terms_.arguments(ref.term).size())) {
    return call_control(at, ref);
  }
  return call_literal(at, ref);
}

bool Solver::call_literal(const Choice& at, Ref literal) {
  const Term name = terms_.name(bindings_.follow_to_core(literal).term);
  const bool matches_any = terms_.is_variable(name);
  const bool is_open =
      matches_any ||
      (terms_.has_annotations(literal.term) &&
       terms_.is_variable(bindings_.follow({terms_.space(literal.term), literal.base}).term));

  Ref answers = at.rest;
  Extensions* extensions = database_.extensions;
  if (at.alternative == 0 && extensions != nullptr && extensions->defines(name)) {
    answers.term = terms_.tuple(extensions->solutions(bindings_.resolve(literal)));
  } else if (at.alternative == 0 && extensions != nullptr && is_open) {
    const auto candidates = extensions->candidates(bindings_.resolve(literal), database_.facts);
    answers.term = candidates ? terms_.tuple(*candidates) : no_term;
  }
  const bool is_extension = answers.term != no_term;
  const std::span<const Term> facts =
      is_extension ? terms_.arguments(answers.term) : database_.facts;
  for (std::size_t i = at.alternative; i < facts.size(); ++i) {
    const Term head = terms_.head(facts[i]);
    // A variable ranges over the default namespace, unless it is given another.
    if (matches_any ? terms_.space(literal.term) == known::default_space &&
                          terms_.space(head) != known::default_space
                    : terms_.name(terms_.core(head)) != name) {
      continue;
    }
    if (at.passed_over != no_term && is_order_free_of_names(terms_, at.passed_over, facts[i])) {
      continue;
    }
    Choice again = at;
    const bool has_namesake =
        i + 1 < facts.size() && (matches_any || terms_.name(facts[i + 1]) == name);
    again.asked = database_.order != nullptr && has_namesake ? bindings_.resolve(literal) : no_term;
    again.used = facts[i];
    const Goal goal = goals_[at.goal];
    if (head != facts[i] && extensions != nullptr &&
        bindings_.has_open_sum(bindings_.follow_to_core(literal))) {
      extensions->meet(Oddity::OpenSum);
    }
    const Ref fact = bindings_.fresh(facts[i]);
    if (head == fact.term ? !match_fact(goal, literal, fact)
                          : !bindings_.unify_with_fresh(literal, {head, fact.base})) {
      bindings_.undo(at.mark);
      continue;
    }
    if (head != fact.term) {
      const bool is_known = database_.origins != nullptr && database_.origins->contains(fact.term);
      enter_body(goal, bindings_.argument(fact, 1),
                 is_known ? &database_.origins->at(fact.term) : nullptr);
    }
    retry_later(again, i + 1, answers);
    return true;
  }
  return !is_extension && database_.rules != nullptr && at.passed_over == no_term &&
         call_rules(at, literal, facts.size());
}

bool Solver::call_rules(const Choice& at, Ref literal, std::size_t first_alternative) {
  const Goal goal = goals_[at.goal];
  const std::span<const Rule> rules =
      database_.rules->named(terms_.name(bindings_.follow_to_core(literal).term));
  for (std::size_t i = std::max<std::size_t>(at.alternative, first_alternative) - first_alternative;
       i < rules.size(); ++i) {
    const Rule& rule = rules[i];
    const Word base =
        bindings_.allocate(std::max(terms_.variables(rule.head), terms_.variables(rule.body)));
    if (!bindings_.unify_with_fresh(literal, {rule.head, base})) {
      bindings_.undo(at.mark);
      continue;
    }
    enter_body(goal, {rule.body, base}, &rule);
    if (i + 1 < rules.size()) {
      retry_later(at, first_alternative + i + 1);
    }
    return true;
  }
  return false;
}

void Solver::enter_body(const Goal& caller, Ref body, const Rule* rule) {
  if (caller.depth > bindings_.allowance() / steps_per_level) {
    throw Fault::cutoff(
        fmt::format("a query was given up after rules called each other {} deep", caller.depth - 1),
        {}, "if it does end, allow it more with --max-query-steps");
  }
  Goal& entered = push(caller, body);
  entered.barrier = static_cast<Word>(choices_.size());
  entered.depth = caller.depth + 1;
  entered.rule = rule;
}

// The annotations that a goal asks for become a goal of their own, so that they backtrack.
bool Solver::match_fact(const Goal& goal, Ref literal, Ref fact) {
  const Term wanted = terms_.annotations(literal.term);
  if (wanted == known::nil) {
    return bindings_.unify_with_fresh(literal, fact);
  }
  if (!database_.only_counts && !terms_.is_ground(bindings_.resolve({wanted, literal.base}))) {
    terms_.watch().note_order(terms_.elements(terms_.annotations(fact.term)));
  }
  Term tail = wanted;
  while (terms_.is_cons(tail)) {
    tail = terms_.argument(tail, 1);
  }
  const Term inner = bindings_.follow(bindings_.argument(literal, 0)).term;
  if (tail != known::nil || terms_.bare(inner) != inner) {
    return bindings_.unify(literal, fact);
  }
  const Bindings::Mark before = bindings_.mark();
  if (!bindings_.unify(bindings_.argument(literal, 0), {terms_.bare(fact.term), fact.base})) {
    return false;
  }
  if (terms_.argument(wanted, 1) == known::nil && !terms_.is_variable(terms_.core(inner))) {
    push_call(goal, known::member, {terms_.argument(wanted, 0), literal.base},
              {terms_.annotations(fact.term), fact.base});
  } else {
    bindings_.undo(before);
    push_call(goal, known::subset, literal, fact);
  }
  return true;
}

// Jason tries the fact once with each selection of as many annotations as are asked for,
// in lexicographic order.
bool Solver::call_subset(const Choice& at, Ref ref) {
  const Ref literal = bindings_.follow(bindings_.argument(ref, 0));
  const Ref fact = bindings_.follow(bindings_.argument(ref, 1));
  const std::vector<Term> offers = terms_.elements(terms_.annotations(fact.term));
  std::vector<char> is_chosen(terms_.elements(terms_.annotations(literal.term)).size(), 1);
  if (is_chosen.size() > offers.size()) {
    return false;
  }
  is_chosen.resize(offers.size());
  for (std::size_t rank = 0; rank < at.alternative; ++rank) {
    bindings_.spend();
    if (!std::ranges::prev_permutation(is_chosen).found) {
      return false;
    }
  }
  retry_later(at, at.alternative + 1);
  std::vector<Term> chosen;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (is_chosen[i] != 0) {
      chosen.push_back(offers[i]);
    }
  }
  const Term selection =
      terms_.make(known::annotated, {terms_.bare(fact.term), terms_.list(chosen)});
  return bindings_.unify(literal, {selection, fact.base});
}

bool Solver::call_control(const Choice& at, Ref ref) {
  const Goal goal = goals_[at.goal];
  const std::size_t arity = terms_.arguments(ref.term).size();
  const auto part = [&](std::size_t index) { return bindings_.argument(ref, index); };
  switch (terms_.name(ref.term)) {
    case known::succeed:
      return true;
    case known::fail:
      return false;
    case known::conjunction:
      for (std::size_t i = arity; i-- > 0;) {
        push(goal, part(i));
      }
      return true;
    case known::disjunction:
      if (at.alternative == arity) {
        return false;
      }
      retry_later(at, at.alternative + 1);
      push(goal, part(at.alternative));
      return true;
    case known::negation:
      return call_condition(at, part(0), {known::fail}, {known::succeed});
    case known::if_then_else:
      return call_condition(at, part(0), part(1), part(2));
    case known::find_all:
      return call_find_all(at, ref);
    case known::member:
      return call_member(at, ref);
    case known::subset:
      return call_subset(at, ref);
    case known::is_bound:
      return !terms_.is_variable(bindings_.follow(part(0)).term);
    default:
      return compare(terms_.name(ref.term), part(0), part(1));
  }
}

bool Solver::call_condition(const Choice& at, Ref condition, Ref then, Ref otherwise) {
  const Goal goal = goals_[at.goal];
  if (at.alternative > 0) {
    push(goal, otherwise);
    return true;
  }
  push(goal, then);
  push(goal, {known::cut}, Goal::Kind::Commit).barrier = static_cast<Word>(choices_.size());
  retry_later(at, 1);
  push(goal, condition).barrier = static_cast<Word>(choices_.size());
  return true;
}

bool Solver::call_find_all(const Choice& at, Ref ref) {
  const Goal goal = goals_[at.goal];
  if (at.alternative == 0) {
    collected_.emplace_back();
    retry_later(at, 1);
    push(goal, bindings_.argument(ref, 0), Goal::Kind::Collect);
    push(goal, bindings_.argument(ref, 1)).barrier = static_cast<Word>(choices_.size());
    return true;
  }
  // Each solution has variables of its own.
  std::vector<Term> solutions = std::move(collected_.back());
  collected_.pop_back();
  Resolver resolver(bindings_);
  for (Term& solution : solutions) {
    solution = resolver(bindings_.fresh(solution));
  }
  if (solutions.size() > 1 && solutions.front() != known::none) {
    terms_.watch().note_spelling(terms_.tuple(database_.facts));
    terms_.watch().note_spelling(terms_.tuple(solutions));
  }
  return bindings_.unify(bindings_.argument(ref, 2), bindings_.fresh(terms_.list(solutions)));
}

bool Solver::call_member(const Choice& at, Ref ref) {
  Ref list = bindings_.follow(at.alternative == 0 ? bindings_.argument(ref, 1) : at.rest);
  for (; terms_.is_cons(list.term); list = bindings_.follow(bindings_.argument(list, 1))) {
    if (bindings_.unify(bindings_.argument(ref, 0), bindings_.argument(list, 0))) {
      retry_later(at, 1, bindings_.argument(list, 1));
      return true;
    }
  }
  return false;
}

// A function inside a structure is worked out now, and not each time that a variable leads to it.
Ref Solver::worked_out(Ref ref) {
  if (terms_.kind(ref.term) != TermKind::Structure || !terms_.has_arithmetic(ref.term)) {
    return ref;
  }
  Resolver resolver(bindings_);
  return resolver.linked(resolver(ref));
}

bool Solver::compare(Term relation, Ref left, Ref right) {
  if (relation == known::unifies) {
    left = worked_out(left);
    return bindings_.unify(left, worked_out(right));
  }
  if (relation == known::differs) {
    return !bindings_.unify(left, right);
  }
  Resolver resolver(bindings_);
  const Term first = resolver(left);
  const Term second = resolver(right);
  if (relation >= known::less && relation <= known::number_less) {
    terms_.watch().note_spelling(first);
    terms_.watch().note_spelling(second);
  }
  if (database_.extensions != nullptr) {
    if (const std::optional<bool> holds = database_.extensions->relate(relation, first, second)) {
      return *holds;
    }
  }
  switch (relation) {
    case known::identical:
      return first == second;
    case known::not_identical:
      return first != second;
    case known::less:
    case known::at_most:
    case known::greater:
    case known::at_least:
      return satisfies_relation(relation, compare_terms(terms_, first, second));
    case known::number_less:
      if (terms_.is_number(first) || terms_.is_number(second)) {
        return terms_.is_number(first) && terms_.is_number(second) &&
               terms_.value(first) < terms_.value(second);
      }
      return terms_.is_ground(first) && terms_.is_ground(second) &&
             text_of(terms_, first) < text_of(terms_, second);
    default:
      return (terms_.is_ground(first) || terms_.is_ground(second)) && bindings_.unify(left, right);
  }
}

}  // namespace doxa::bdi
