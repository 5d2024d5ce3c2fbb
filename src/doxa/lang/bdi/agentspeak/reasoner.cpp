#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/belief_order.hpp"
#include "doxa/lang/bdi/agentspeak/open_sums.hpp"
#include "doxa/lang/bdi/agentspeak/term_order.hpp"
#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// A query that a function or an internal action asks runs on the stack of the one that asked it.
constexpr std::size_t max_nested_queries = 200;
constexpr std::uintptr_t max_stack_bytes = std::uintptr_t{2} << 20;

/// The goal that an equation amounts to, where Jason does not go by the structure of its sides.
std::optional<Term> odd_equation(const Forms& forms, Term equation) {
  Terms& terms = forms.terms;
  const Term left = forms.part(equation, 0);
  const Term right = forms.part(equation, 1);
  const auto is_free = [&](Term side) { return terms.is_variable(forms.positive(side)); };
  const auto is_negative = [&](Term side) { return forms.positive(side) != terms.core(side); };
  if (is_free(left) || is_free(right)) {
    const bool clashes = is_free(left) && is_free(right) && is_negative(left) != is_negative(right);
    return clashes ? std::optional<Term>(known::fail) : std::nullopt;
  }
  // Of a rule only the head counts, and a variable there is taken for a name.
  if (forms.is_rule(left) || forms.is_rule(right)) {
    return is_free(terms.head(left)) || is_free(terms.head(right))
               ? Term{known::fail}
               : terms.make(known::unifies, {terms.head(left), terms.head(right)});
  }
  const auto goes_by_value = [&](Term side) {
    return forms.is(side, "$object", 1) || forms.is_nan(side);
  };
  if (goes_by_value(left) && goes_by_value(right)) {
    return terms.make(known::identical, {left, right});
  }
  return std::nullopt;
}

}  // namespace

Solver Reasoner::nested_solver(std::span<const Term> beliefs, bool only_counts) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  stack_base_ = depth_ == 0 ? here : stack_base_;
  if (++depth_ > max_nested_queries || stack_base_ - here > max_stack_bytes) {
    throw Fault::cutoff("queries are nested too deeply");
  }
  return {terms,
          {beliefs, nullptr, this, &program.written_rules, nullptr, only_counts},
          context.bounds.query_steps};
}

Answers Reasoner::ask(Term call, Term pattern, Term formula, std::size_t limit) {
  using Demand = HashOrder::Demand;
  const bool lists = name(call) == ".findall" && sees_lists();
  const Demand wanted = terms.is_ground(pattern) ? Demand::None
                        : limit == 1             ? Demand::First
                        : lists                  ? Demand::All
                                                 : Demand::None;
  const Demand outer = std::exchange(hashes.demand, wanted);
  Solver solver = nested_solver(state.beliefs, terms.is_ground(pattern) || name(call) == ".count");
  Answers answers = answer_subquery(*this, solver, terms.variables(call), pattern, formula, limit);
  hashes.demand = outer;
  --depth_;
  return answers;
}

std::vector<Term> Reasoner::instances(Term whole, Term goal, std::size_t limit, const Gist& gist) {
  using Demand = HashOrder::Demand;
  const bool takes_first = limit == 1 && !terms.is_ground(whole);
  return instances_among(state.beliefs, whole, goal, limit,
                         takes_first ? Demand::First : Demand::None, gist);
}

std::vector<Term> Reasoner::instances_in_order(Term whole, Term goal) {
  return instances_among(state.beliefs, whole, goal, unlimited, HashOrder::Demand::All);
}

std::vector<Term> Reasoner::matches(Term whole, Term literal, Term belief) {
  return instances_among({&belief, 1}, whole, literal, unlimited, HashOrder::Demand::None);
}

std::vector<Term> Reasoner::instances_among(std::span<const Term> beliefs, Term whole, Term goal,
                                            std::size_t limit, HashOrder::Demand demand,
                                            const Gist& gist) {
  const HashOrder::Demand outer = std::exchange(hashes.demand, demand);
  Solver solver = nested_solver(beliefs, terms.is_ground(whole));
  const Word base =
      solver.bindings().allocate(std::max(terms.variables(whole), terms.variables(goal)));
  const auto instance = [&] {
    Resolver resolver(solver.bindings());
    std::vector<Term> values(terms.variables(whole), no_term);
    return rewrite(terms, whole, [&](Term each) {
      const Term variable = terms.is(each, known::negated, 1) ? part(each, 0) : each;
      if (!terms.is_variable(variable)) {
        return terms.is_ground(each) ? each : no_term;
      }
      Term& value = values[terms.index(variable)];
      if (value == no_term) {
        value = resolver({variable, base});
        if (terms.has_arithmetic(value) &&
            (program.has_sums_in_code || has_sum_outside_code(*this, value))) {
          doubt(open_sum_doubt);
        }
      }
      // Only a positive literal has a negation.
      const Term core = terms.core(value);
      return variable != each && (terms.is_variable(core) || is_plain_literal(terms, core))
                 ? no_term
                 : value;
    });
  };
  std::vector<Term> found = solve_in_order(*this, solver, {goal, base}, limit, instance, gist);
  hashes.demand = outer;
  --depth_;
  return found;
}

Reasoner::Tested Reasoner::tested(Term whole, Term goal, const Gist& gist) {
  if (!may_leave_bindings(*this, goal)) {
    const std::vector<Term> solved = instances(whole, goal, 1, gist);
    return {!solved.empty(), solved.empty() ? whole : solved.front()};
  }
  const Term variables = terms.tuple(variables_in(terms, goal));
  const Answers answers = ask(terms.tuple({whole, goal}), variables, goal, 1);
  std::vector<Term> steps = transformed(
      answers.values, [&](Term values) { return terms.make(known::unifies, {variables, values}); });
  // Where the two disagree, the solution wins.
  for (std::size_t i = 0; i < terms.arguments(part(answers.lasting, 0)).size(); ++i) {
    const Term equation = terms.make(
        known::unifies, {part(part(answers.lasting, 0), i), part(part(answers.lasting, 1), i)});
    steps.push_back(terms.make(known::disjunction, {equation, known::succeed}));
  }
  return {!answers.values.empty(),
          instances(whole, connect(terms, known::conjunction, steps), 1).front()};
}

Term Reasoner::evaluated(Term term) {
  return rewrite(terms, term, [&](Term each) {
    if (terms.is_settled(each)) {
      return each;
    }
    if (terms.kind(each) != TermKind::Arithmetic) {
      return no_term;
    }
    const auto operands = transformed(parts(each), [&](Term inner) { return evaluated(inner); });
    const Term value = calculate(terms, terms.name(each), operands);
    if (hangs_on_sign_of_zero(terms, value, operands)) {
      meet(Oddity::SignedZero);
    }
    return terms.is_number(value) ? value : evaluate(value).value_or(value);
  });
}

Term Reasoner::read_clock() {
  choices.gap = {Hazard::Kind::Cutoff, "the program reads the clock, which doxa holds at 0",
                 "no other time is tried"};
  return terms.number(0);
}

void Reasoner::doubt(std::string reason) {
  choices.gap = {Hazard::Kind::Cutoff, std::move(reason), "Jason may give another result"};
}

void Reasoner::doubt_plans(Term term) {
  const auto is_open_plan = [&](Term each) { return is_plan(each) && !terms.is_ground(each); };
  if (!subterms_if(terms, term, is_open_plan).empty()) {
    doubt("the program unifies plans that have variables, which Jason tells apart by name");
  }
}

void Reasoner::note_doubts(const JasonOrder& used) {
  if (!used.is_exact()) {
    doubt("the program orders free variables, code, collections or what has no numeric value");
  }
}

int Reasoner::order(Term left, Term right) {
  TermOrder faithful(*this, JasonOrder::Mode::Faithful);
  const int order = faithful.compare(left, right);
  note_doubts(faithful);
  return order;
}

bool Reasoner::equal(Term left, Term right) {
  if (left == right) {
    if (is_nan(left)) {
      doubt("the program compares NaN with NaN, which Jason does by where each was computed");
    }
    return true;
  }
  if (collection_kind(*this, left) == "set" && collection_kind(*this, right) == "set") {
    return compare(state.cell(*this, left), state.cell(*this, right)) == 0;
  }
  if (is_plan(left) && is_plan(right)) {
    Plan relabelled = plan(left);
    relabelled.label = plan(right).label;
    left = pack(relabelled);
  }
  return compare(left, right) == 0;
}

std::vector<Term> Reasoner::ordered(std::vector<Term> all, bool as_set) {
  TermOrder total(*this);
  all = as_set ? total.sorted_set(std::move(all)) : total.sorted(std::move(all));
  note_doubts(total);
  return all;
}

std::string Reasoner::shown(Term term) const {
  return plain_text(random.shown(with_contents(*this, state, term)));
}

bool Reasoner::would_hold(Term goal) {
  bool does = false;
  quietly([&] { does = holds(goal); });
  return does;
}

void Reasoner::quietly(const std::function<void()>& work) {
  std::vector<std::string>* const output = std::exchange(output_, nullptr);
  java.tentatively(work);
  output_ = output;
}

void Reasoner::print(std::string line) {
  if (output_ != nullptr) {
    output_->push_back(fmt::format("[{}] {}", name(context.self), std::move(line)));
  }
}

bool Reasoner::expands(Term goal) const {
  if (terms.is(goal, known::negation, 1)) {
    return may_leave_bindings(*this, part(goal, 0));
  }
  if (terms.is(goal, known::unifies, 2)) {
    return odd_equation(*this, goal).has_value();
  }
  const std::string_view spelling = name(goal);
  return is_internal(goal) || spelling == "true" || spelling == "false" || spelling == "=.." ||
         terms.is_number(goal) || is_string(goal);
}

Term Reasoner::expansion(Term goal) {
  if (terms.is(goal, known::negation, 1)) {
    const Answers answers = ask(goal, known::nil, part(goal, 0), 1);
    return answers.values.empty() ? answers.lasting : Term{known::fail};
  }
  if (terms.is(goal, known::unifies, 2)) {
    // Tuples keep it from coming back here.
    const Term plain =
        terms.make(known::unifies, {terms.tuple({part(goal, 0)}), terms.tuple({part(goal, 1)})});
    return odd_equation(*this, goal).value_or(plain);
  }
  if (terms.is_number(goal) || is_string(goal)) {
    throw Fault::error(fmt::format("{} is used as a formula", text(goal)), {},
                       "Jason throws an exception here");
  }
  if (name(goal) == JavaLink::search_name) {
    return java.further_solutions(goal);
  }
  return is_java_action(goal) ? java.solutions(goal) : answer_query(*this, goal);
}

std::optional<std::vector<Term>> Reasoner::candidates(Term literal, std::span<const Term> facts) {
  Choices likeliest;
  return beliefs_in_hash_order(*this, facts, literal,
                               hashes.demand == HashOrder::Demand::None ? likeliest : choices);
}

void Reasoner::meet(Oddity oddity) {
  switch (oddity) {
    case Oddity::CyclicTerm:
      throw Fault::error("doxa does not support a variable whose value holds that variable", {},
                         "Jason makes a cyclic term of it");
    case Oddity::OpenedBody:
      if (!program.has_body_patterns) {
        doubt("the program takes a body for a list, which Jason does not");
      }
      break;
    case Oddity::NegatedVariable:
      doubt("the program gives a variable the negation of a free one");
      break;
    case Oddity::AnnotatedAtom:
      doubt(
          "the program asks an atom or a rule for annotations, which Jason answers by how it was "
          "written");
      break;
    case Oddity::OpenSum:
      doubt(open_sum_doubt);
      break;
    case Oddity::SignedZero:
      doubt("the program divides by zero, which in Jason has a sign");
      break;
  }
}

std::optional<Term> Reasoner::evaluate(Term expression) {
  const Term value = function_value(*this, expression);
  return value == no_term ? std::nullopt : std::optional(value);
}

std::optional<bool> Reasoner::relate(Term relation, Term left, Term right) {
  if (random.occur_in(left) || random.occur_in(right)) {
    return left == right ? satisfies_relation(relation, 0) : random.relate(relation, left, right);
  }
  if (relation == known::identical || relation == known::not_identical) {
    return equal(left, right) == (relation == known::identical);
  }
  return satisfies_relation(relation, order(left, right));
}

}  // namespace doxa::bdi::agentspeak
