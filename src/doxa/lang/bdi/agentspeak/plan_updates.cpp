// Loads modules, and adds and removes plans.

#include <algorithm>
#include <map>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Jason compares variables by their names, which are all new in a plan that was looked up; and
/// takes any context for one that is left out.
bool is_same_plan(const Forms& forms, const Plan& added, const Plan& held) {
  const auto text_of = [&](Plan each) {
    each.context = held.context == forms.make("true") ? held.context : each.context;
    const Term parts = forms.terms.tuple({each.trigger, each.context, each.body});
    return rewrite(forms.terms, parts, [&](Term term) {
      return forms.terms.is_variable(term) ? forms.name_in(each, term) : no_term;
    });
  };
  const bool is_renamed = (added.names == known::none || held.names == known::none) &&
                          !forms.terms.is_ground(text_of(added));
  return !is_renamed && forms.sign(added.trigger) == forms.sign(held.trigger) &&
         forms.compare_predicates(forms.operand(added.trigger), forms.operand(held.trigger)) == 0 &&
         forms.compare(text_of(added), text_of(held)) == 0;
}

}  // namespace

void Cycle::load(const Module& module) {
  for (const Term packed : module.plans) {
    insert_plan(packed, false);
  }
  listen_for_goals();
  // Each goes before those of its predicate, so that they end up in their written order.
  for (std::size_t i = module.beliefs.size(); i-- > 0;) {
    const Term belief = module.beliefs[i];
    believe(is_rule(belief) ? belief : own(reasoner_.concrete(belief)));
  }
  std::map<Term, std::size_t> posted;
  for (const Term goal : module.goals) {
    const auto sites = program_.goal_sites.find(goal);
    const std::size_t nth = posted[goal]++;
    const bool is_placed = sites != program_.goal_sites.end() && nth < sites->second.size();
    post({{normalise(terms, event("+!", own(reasoner_.concrete(goal))))},
          nullptr,
          is_placed ? sites->second[nth] : Term{known::none}});
  }
}

/// .include(File, Namespace), which makes up a namespace for a variable.
bool Cycle::include(Term call) {
  check(is_string(part(call, 0)), call, "first argument must be a string.");
  check(is_atom(part(call, 1)) || terms.is_variable(part(call, 1)), call,
        "second argument (the namespace) must be an atom or a variable.");
  const auto found = program_.loadable.find(part(call, 0));
  if (found == program_.loadable.end()) {
    const std::string file = plain_text(part(call, 0));
    if (!program_.trial->is_running()) {
      throw Fault::cutoff(
          fmt::format("doxa has not read the file '{}'", file), {},
          "it reads those that the program spells out, or that a few random runs include");
    }
    program_.trial->note({.kind = Need::Kind::File,
                          .program = program_.file,
                          .name = file,
                          .location = move_.location});
    return true;
  }
  Term space = part(call, 1);
  if (terms.is_variable(space)) {
    space =
        make(fmt::format("ns{}", state_.library(terms, program_).size() + state_.beliefs.size()));
    current().unifier.bind(terms, part(call, 1), space);
  }
  Module module = found->second;
  const Term here = make("$here");
  for (std::vector<Term>* clauses : {&module.beliefs, &module.goals, &module.plans}) {
    for (Term& clause : *clauses) {
      clause = rewrite(terms, clause, [&](Term each) { return each == here ? space : no_term; });
    }
  }
  load(module);
  return true;
}

/// A plan that is already there, under whatever label, only gains a source.
bool Cycle::add_plan(Term call) {
  const Term from =
      make("source", {terms.arguments(call).size() > 1 ? part(call, 1) : make("self")});
  for (const Term given :
       is_body(part(call, 0)) ? std::vector{part(call, 0)} : one_or_many(terms, part(call, 0))) {
    const Term packed = plan_from(*this, given);
    if (packed == no_term && is_string(given)) {
      throw JavaException();
    }
    check(packed != no_term, call,
          fmt::format("The term '{}' can not be used as a plan for .add_plan.", text(given)));
    Plan added = plan(normalise(terms, activated(packed)));
    const std::span<const Term> old = state_.library(terms, program_);
    const auto twin = std::ranges::find_if(
        old, [&](Term other) { return is_same_plan(*this, added, plan(other)); });
    if (twin != old.end()) {
      std::vector<Term> plans(old.begin(), old.end());
      Plan held = plan(*twin);
      held.label = annotate(held.label, {from});
      plans[static_cast<std::size_t>(twin - old.begin())] = pack(held);
      state_.plans = terms.tuple(plans);
      continue;
    }
    // A label that Jason makes up is new for each plan that is added.
    if (!is_literal(added.label) || name(terms.core(added.label)) == "p__0") {
      std::size_t number = program_.unnamed_plans;
      const auto is_taken = [&](Term other) {
        return name(terms.core(plan(other).label)) == fmt::format("p__{}", number);
      };
      for (++number; std::ranges::any_of(old, is_taken);) {
        ++number;
      }
      added.label = with_annotations(make(fmt::format("p__{}", number)), annotations(added.label));
    }
    added.label = annotate(added.label, {from});
    insert_plan(pack(added), name(part(call, 2)) == "begin");
  }
  listen_for_goals();
  return true;
}

void Cycle::insert_plan(Term packed, bool at_start) {
  const std::span<const Term> old = state_.library(terms, program_);
  const Plan added = plan(packed);
  const auto namesake = std::ranges::find_if(
      old, [&](Term other) { return terms.bare(plan(other).label) == terms.bare(added.label); });
  if (namesake != old.end()) {
    if (is_same_plan(*this, added, plan(*namesake))) {
      return;
    }
    throw Refusal{
        error_details("internal_action",
                      fmt::format("There already is a plan with label {}", text(added.label)))};
  }
  Sights more;
  more.add(*this, {packed});
  need_stacks_for(more);
  if ((more.kinds & ~program_.sights.kinds & Sights::of_the_past) != 0) {
    reasoner_.doubt(
        "the program learns a plan that looks into its intentions, as none of its own does");
  }
  std::vector<Term> plans(old.begin(), old.end());
  plans.insert(at_start ? plans.begin() : plans.end(), packed);
  state_.plans = terms.tuple(plans);
}

/// Jason means to fail a suspended .wait that has reached its limit. It writes .fail into the plan
/// itself, after the first deed, where every use of the plan that is not yet past it will meet it.
void Cycle::spoil_plan(const IntendedMeans& means) {
  warn("writes .fail into this plan for good when a .wait reaches its limit while it is suspended",
       "give .wait a third argument, so that it does not fail");
  const std::span<const Term> old = state_.library(terms, program_);
  std::vector<Term> plans(old.begin(), old.end());
  const auto used =
      std::ranges::find(plans, plan(means.plan).label, [&](Term each) { return plan(each).label; });
  if (used == plans.end()) {
    throw Fault::error("doxa follows that only in a plan of the library");
  }
  Plan spoilt = plan(*used);
  const Term whole = spoilt.body;
  const Term failure = deed("internal", make(".fail"));
  if (part(part(whole, 1), 0) == failure) {
    return;
  }
  spoilt.body = terms.list(std::vector{part(whole, 0), failure}, part(whole, 1));
  *used = pack(spoilt);
  state_.plans = terms.tuple(plans);
  for (const Intention* intention : c_.live_intentions()) {
    for (IntendedMeans* other : intention->stack) {
      other->deeds = other->deeds == whole ? spoilt.body : other->deeds;
    }
  }
}

/// Takes a source from each of the labels. A plan goes when it has none left.
bool Cycle::remove_plan(Term call) {
  const std::span<const Term> old = state_.library(terms, program_);
  std::vector<Term> plans(old.begin(), old.end());
  const Term from =
      make("source", {terms.arguments(call).size() > 1 ? part(call, 1) : make("self")});
  for (Term label : one_or_many(terms, part(call, 0))) {
    if (is_string(label)) {
      const std::string words = plain_text(label);
      label = make(words.starts_with('@') ? words.substr(1) : words);
    }
    label = terms.bare(is_plan(label) ? plan(label).label : label);
    for (Term& packed : plans) {
      if (Plan held = plan(packed); terms.bare(held.label) == label) {
        std::vector<Term> kept = annotations(held.label);
        std::erase(kept, from);
        held.label = with_annotations(held.label, kept);
        packed = pack(held);
      }
    }
  }
  std::erase_if(plans, [&](Term packed) { return !has_annotation(plan(packed).label, "source"); });
  const bool is_as_written = std::ranges::equal(plans, program_.main.plans);
  state_.plans = is_as_written ? Term{known::none} : terms.tuple(plans);
  return true;
}

}  // namespace doxa::bdi::agentspeak
