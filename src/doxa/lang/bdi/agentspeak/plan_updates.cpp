// Loads modules, and adds and removes plans.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::load(const Module& module) {
  for (const Term packed : module.plans) {
    insert_plan(packed, false);
  }
  // Each goes before those of its predicate, so that they end up in their written order.
  for (std::size_t i = module.beliefs.size(); i-- > 0;) {
    if (is_rule(module.beliefs[i])) {
      state_.add_rule(*this, module.beliefs[i]);
    } else {
      believe(reasoner_.concrete(module.beliefs[i]));
    }
  }
  for (const Term goal : module.goals) {
    post({}, event("+!", own(reasoner_.concrete(goal))));
  }
}

/// .include(File, Namespace), which makes up a namespace for a variable.
void Cycle::include(Term call) {
  const auto found = program_.loadable.find(part(call, 0));
  if (found == program_.loadable.end()) {
    throw Fault::error("doxa includes only a file that the agent's own program names");
  }
  Term space = part(call, 1);
  if (terms.is_variable(space)) {
    space =
        make(fmt::format("ns{}", state_.library(terms, program_).size() + state_.beliefs.size()));
    current_.bind(terms, part(call, 1), space);
  }
  Module module = found->second;
  const Term here = make("$here");
  for (std::vector<Term>* clauses : {&module.beliefs, &module.goals, &module.plans}) {
    for (Term& clause : *clauses) {
      clause = rewrite(terms, clause, [&](Term each) { return each == here ? space : no_term; });
    }
  }
  load(module);
  proceed();
}

void Cycle::add_plan(Term call) {
  const Term from = terms.arguments(call).size() > 1 ? part(call, 1) : make("self");
  for (const Term given : one_or_many(terms, part(call, 0))) {
    const Term packed = plan_from(*this, given);
    Plan added = plan(activated(packed == no_term ? Term{known::none} : packed));
    added.label =
        annotate(is_literal(added.label) ? added.label : make("p__"), {make("source", {from})});
    if (packed == no_term || !insert_plan(pack(added), name(part(call, 2)) == "begin")) {
      fail(current_, "wrong_arguments");
      return;
    }
  }
  proceed();
}

/// False if another plan has its label. A label that the program did not write is made unique.
bool Cycle::insert_plan(Term packed, bool at_start) {
  const std::span<const Term> old = state_.library(terms, program_);
  std::vector<Term> plans(old.begin(), old.end());
  Plan added = plan(normalise(terms, packed));
  const std::string base(name(terms.core(added.label)));
  const bool is_made_up = base.starts_with("p__");
  for (int copy = 1;; ++copy) {
    const auto namesake = std::ranges::find_if(plans, [&](Term other) {
      return terms.bare(plan(other).label) == terms.bare(added.label);
    });
    if (namesake == plans.end()) {
      break;
    }
    Plan twin = plan(*namesake);
    const Term label = std::exchange(twin.label, added.label);
    if (compare(pack(twin), pack(added)) == 0) {
      twin.label = annotate(label, annotations(added.label));
      *namesake = pack(twin);
      if (at_start && is_made_up) {
        std::rotate(plans.begin(), namesake, namesake + 1);
      }
      state_.plans = terms.tuple(plans);
      return true;
    }
    if (!is_made_up) {
      return false;
    }
    added.label =
        with_annotations(make(fmt::format("{}_{}", base, copy)), annotations(added.label));
  }
  plans.insert(at_start ? plans.begin() : plans.end(), pack(added));
  state_.plans = terms.tuple(plans);
  return true;
}

/// Takes a source from each of the labels. A plan goes when it has none left.
void Cycle::remove_plan(Term call) {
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
  proceed();
}

}  // namespace doxa::bdi::agentspeak
