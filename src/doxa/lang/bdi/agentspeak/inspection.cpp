#include "doxa/lang/bdi/agentspeak/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// (The name of a variable, or a variable if it has none; its value), for those that have a value.
std::vector<std::pair<Term, Term>> entries_of(Reasoner& reasoner, const IntendedMeans& means) {
  Terms& terms = reasoner.terms;
  const std::vector<Term> results = reasoner.parts(means.unifier.results);
  std::vector<std::pair<Term, Term>> entries;
  std::vector<Term> seen = results;
  for (const Term value : reasoner.parts(means.unifier.values)) {
    const Term variable = terms.variable(static_cast<Word>(seen.size() - results.size()));
    if (value != known::none && (!terms.is_variable(value) || contains(seen, value))) {
      entries.emplace_back(reasoner.name_in(reasoner.plan(means.plan), variable), value);
    }
    seen.push_back(value);
  }
  for (const Term value : results) {
    if (!terms.is_variable(value)) {
      entries.emplace_back(terms.variable(0), value);
    }
  }
  const bool order_shows = reasoner.program.sights.has(Sights::UnifierOrder);
  return order_shows ? reasoner.hashes.shuffled(entries) : entries;
}

/// A list of the terms, none of which shares a variable with another.
Term list_apart(Terms& terms, std::vector<Term> all) {
  Word used = 0;
  for (Term& each : all) {
    each = shift(terms, each, used);
    used = std::max(used, terms.variables(each));
  }
  return terms.list(all);
}

}  // namespace

std::vector<Circumstance::Placed> listed_intentions(
    Reasoner& reasoner, const std::function<bool(const Intention&)>& test,
    HashOrder::Demand demand) {
  using Placed = Circumstance::Placed;
  std::vector<Placed> all = filtered(reasoner.state.circumstance.all_intentions(),
                                     [&](const Placed& each) { return test(*each.intention); });
  for (const Place table : {Place::SuspendedEvent, Place::Action, Place::Pending}) {
    const auto rows = std::ranges::equal_range(all, table, {}, &Placed::place);
    std::ranges::copy(reasoner.hashes.shuffled(std::vector(rows.begin(), rows.end()), demand),
                      rows.begin());
  }
  return all;
}

std::string written_text(const Forms& forms, const IntendedMeans& means, Term written) {
  return forms.text(rewrite(forms.terms, written, [&](Term each) {
    return forms.terms.is_variable(each) ? forms.shown_name(forms.plan(means.plan), each) : no_term;
  }));
}

Term free_name(const Forms& forms, const IntendedMeans& means, Term written, Term value) {
  Terms& terms = forms.terms;
  if (terms.is_variable(value)) {
    for (const Term each : variables_in(terms, written)) {
      if (means.unifier.applied(terms, each) == value) {
        return forms.shown_name(forms.plan(means.plan), each);
      }
    }
  }
  return no_term;
}

Term with_names(Reasoner& reasoner, const IntendedMeans& means, Term written) {
  Terms& terms = reasoner.terms;
  const auto name_of = [&](Term value) { return free_name(reasoner, means, written, value); };
  const auto printed = [&](Term argument) {
    const Term value = reasoner.evaluated(means.unifier.applied(terms, argument));
    if (terms.is_ground(value) || (terms.is_variable(value) && name_of(value) == no_term)) {
      return value;
    }
    if (terms.kind(argument) == TermKind::Arithmetic) {
      return terms.string(written_text(reasoner, means, argument));
    }
    const std::string text = reasoner.shown(rewrite(terms, value, name_of));
    return terms.string(terms.is_variable(reasoner.positive(value)) ? text + "<no-value>" : text);
  };
  return terms.make(terms.name(written), transformed(reasoner.parts(written), printed));
}

std::string unifier_text(Reasoner& reasoner, const IntendedMeans& means) {
  const auto entry_text = [&](const std::pair<Term, Term>& entry) {
    return fmt::format("{}={}", reasoner.text(entry.first),
                       reasoner.text(reasoner.random.shown(entry.second)));
  };
  return fmt::format("{{{}}}", joined(transformed(entries_of(reasoner, means), entry_text), ", "));
}

Term unifier_term(Reasoner& reasoner, const IntendedMeans& means) {
  Terms& terms = reasoner.terms;
  return list_apart(terms, transformed(entries_of(reasoner, means), [&](const auto& entry) {
                      return reasoner.make(
                          "map", {terms.variable(terms.variables(entry.second)), entry.second});
                    }));
}

Term stack_term(Reasoner& reasoner, const Intention& intention) {
  Terms& terms = reasoner.terms;
  std::vector<Term> stack;
  for (std::size_t level = intention.stack.size(); level-- > 0;) {
    const IntendedMeans& means = *intention.stack[level];
    const Plan plan = reasoner.plan(means.plan);
    const Term label =
        reasoner.annotate(plan.label, {reasoner.make("code_src", {reasoner.url_of(plan.site)}),
                                       reasoner.make("code_line", {reasoner.part(plan.site, 3)})});
    const Term fields = list_apart(terms, {label, means.trigger, reasoner.deferred(means.deeds),
                                           unifier_term(reasoner, means)});
    stack.push_back(terms.make(terms.atom("im"), terms.elements(fields)));
  }
  return list_apart(terms, stack);
}

std::size_t failed_below(const Forms& forms, const Intention& intention, std::size_t level) {
  const Term trigger = intention.stack[level]->trigger;
  if (!forms.is_goal(trigger) || forms.is_new_goal(trigger)) {
    return 0;
  }
  for (std::size_t below = level; below-- > 0;) {
    const IntendedMeans& means = *intention.stack[below];
    const auto fits = [&](Term goal) {
      return unifiable(forms.terms, goal, forms.operand(trigger));
    };
    if (forms.sign(forms.part(means.deeds, 0)) == "!" && fits(means.unifier.call)) {
      return below + 1 == level ? 0 : level - below;
    }
    if (forms.is_goal(means.trigger) && fits(means.unifier.goal)) {
      return level - below;
    }
  }
  return level;
}

}  // namespace doxa::bdi::agentspeak
