// A *counter* is a belief `steps(0)` that plans read into a new variable, and replace by -+ with a
// sum or a product of such variables. If those go nowhere else but into output, then no step
// depends on the number, and a program that counts for ever has finitely many states without it.
#include "doxa/lang/bdi/agentspeak/unread_counters.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/unread_values.hpp"

namespace doxa::bdi::agentspeak {

UnreadCounters::UnreadCounters(const Forms& forms, const std::vector<Term>& clauses,
                               const std::unordered_set<Term>& told)
    : Forms(forms) {
  const auto is_start = [&](Term clause) {
    const Term core = positive(clause);
    return is_literal(clause) && clause == own(core) && terms.arguments(core).size() == 1 &&
           terms.is_number(part(core, 0));
  };
  for (const Term clause : filtered(clauses, is_start)) {
    if (!told.contains(terms.name(positive(clause)))) {
      counters_.insert(terms.name(positive(clause)));
    }
  }
  const std::vector<Term> code = filtered(clauses, std::not_fn(is_start));
  for (std::size_t before = 0; std::exchange(before, counters_.size()) != counters_.size();) {
    tallies_.clear();
    for (const Term clause : code) {
      const std::optional<std::vector<Term>> variables = tallies_in(clause);
      if (!variables) {
        for (const Term each :
             subterms_if(terms, clause, [&](Term one) { return is_counter(one); })) {
          counters_.erase(terms.name(each));
        }
      } else if (!variables->empty()) {
        tallies_[plan(clause).site] = *variables;
      }
    }
  }
}

bool UnreadCounters::is_tally(Term term, const std::vector<Term>& variables) const {
  const bool is_sum = terms.kind(term) == TermKind::Arithmetic &&
                      (name(term) == "+" || name(term) == "-" || name(term) == "*");
  return is_sum ? std::ranges::all_of(terms.arguments(term),
                                      [&](Term each) { return is_tally(each, variables); })
                : terms.is_number(term) || contains(variables, term);
}

Term UnreadCounters::without_tallies(Term code, const std::vector<Term>& variables) const {
  const auto is_own = [&](Term each) { return is_tally(each, variables); };
  return rewrite(terms, code, [&](Term each) {
    if (only_prints(*this, each)) {
      return terms.tuple(filtered(parts(operand(each)), std::not_fn(is_own)));
    }
    const bool counts = is_deed(each) && sign(each) == "-+" && is_counter(operand(each)) &&
                        is_own(part(operand(each), 0));
    return counts ? Term{known::none} : no_term;
  });
}

std::optional<std::vector<Term>> UnreadCounters::tallies_in(Term clause) const {
  std::vector<Term> variables;
  std::vector<Term> rest = {clause};
  if (is_plan(clause)) {
    const Plan read = plan(clause);
    rest = {read.label, read.trigger, read.extras};
    const auto binds = [&](Term variable) {
      const bool is_new = terms.is_variable(variable) && !contains(variables, variable) &&
                          occurrences(*this, variable, terms.tuple(rest)) == 0;
      variables.resize(variables.size() + (is_new ? 1 : 0), variable);
      return is_new;
    };
    const std::function<void(Term)> read_context = [&](Term condition) {
      if (terms.name(condition) == known::conjunction) {
        std::ranges::for_each(terms.arguments(condition), read_context);
      } else if (!is_counter(condition) || !binds(part(condition, 0))) {
        rest.push_back(condition);
      }
    };
    read_context(read.context);
    for (const Term step : terms.elements(read.body)) {
      const Term goal = operand(step);
      const bool gives_tally = sign(step) == "?"
                                   ? is_counter(goal)
                                   : sign(step) == "test" && terms.is(goal, known::unifies, 2) &&
                                         !terms.is_ground(part(goal, 1)) &&
                                         is_tally(part(goal, 1), variables);
      if (!gives_tally || !binds(part(goal, 0))) {
        rest.push_back(without_tallies(step, variables));
      }
    }
  }
  const auto tells = [&](Term each) { return is_counter(each) || contains(variables, each); };
  const bool is_blind = subterms_if(terms, terms.tuple(rest), tells).empty() &&
                        (variables.empty() || !has_loop(*this, clause));
  return is_blind ? std::optional(variables) : std::nullopt;
}

Term UnreadCounters::reset(Term literal) const {
  const Term core = terms.bare(literal);
  return is_counter(core) && terms.is_number(part(core, 0)) && part(core, 0) != count(0)
             ? with_annotations(terms.make(terms.name(core), {count(0)}), annotations(literal))
             : literal;
}

bool UnreadCounters::forget(MentalState& state, const std::vector<Term>& watched) const {
  const auto is_asked = [&](Term pattern) {
    return terms.is_variable(positive(pattern)) ||
           counters_.contains(terms.name(positive(pattern)));
  };
  // Among several beliefs of one name, it matters which are equal.
  const auto is_shared = [&](Term belief) {
    return is_counter(terms.bare(belief)) && state.group_of(*this, belief).size() > 1;
  };
  if (counters_.empty() || std::ranges::any_of(watched, is_asked) ||
      std::ranges::any_of(state.beliefs, is_shared)) {
    return false;
  }
  bool has_changed = false;
  const auto change = [&](Term& term, Term to) { has_changed |= std::exchange(term, to) != to; };
  for (Term& belief : state.beliefs) {
    change(belief, reset(belief));
  }
  std::vector<Event*> events = state.circumstance.all_events();
  append_all(events, state.circumstance.suspended_events);
  events.push_back(state.circumstance.selected_event);
  for (Event* each : events) {
    if (each != nullptr && !is_goal(each->trigger)) {
      change(each->trigger, event(sign(each->trigger), reset(operand(each->trigger))));
    }
  }
  for (const Intention* intention : state.circumstance.live_intentions()) {
    for (IntendedMeans* means : intention->stack) {
      change(means->unifier.call, reset(means->unifier.call));
      const auto tallies = tallies_.find(plan(means->plan).site);
      std::vector<Term> values = parts(means->unifier.values);
      for (Word i = 0; tallies != tallies_.end() && i < values.size(); ++i) {
        const bool is_own =
            terms.is_number(values[i]) && contains(tallies->second, terms.variable(i));
        values[i] = is_own ? count(0) : values[i];
      }
      change(means->unifier.values, terms.tuple(values));
    }
  }
  return has_changed;
}

}  // namespace doxa::bdi::agentspeak
