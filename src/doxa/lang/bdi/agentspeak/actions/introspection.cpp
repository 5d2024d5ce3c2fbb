// The internal actions by which an agent looks at its rules and plans, and at the platform.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/platform.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// .kqml_answer(Question, Annotations, Answer), for the plans that answer questions. An
/// answer has all the annotations of the belief but source(self).
void answer_to_question(Call& call) {
  std::vector<Term> annotations = call.terms.elements(call[1]);
  std::erase(annotations, call.source("self"));
  call.result(call.with_annotations(call[0], annotations));
}

std::vector<Term> rules_for(const Call& call, Term head) {
  std::vector<Term> rules;
  for (const Term rule : call.reasoner.state.beliefs) {
    const Term own = call.terms.head(rule);
    if (own != rule && call.terms.space(own) == call.terms.space(head) &&
        unifiable(call.terms, head, own)) {
      rules.push_back(call.deferred(
          call.terms.make(known::clause, {call.from_source(own, no_term), call.part(rule, 1)})));
    }
  }
  return rules;
}

void print_all(Call& call, const std::vector<Term>& all) {
  for (const Term each : all) {
    call.reasoner.print(call.text(each));
  }
  call.succeed_if(true);
}

void namespaces_in_use(Call& call) {
  std::vector<Term> spaces = {known::default_space};
  for (const Term belief : call.reasoner.state.beliefs) {
    spaces.push_back(call.terms.space(call.terms.head(belief)));
  }
  for (const Term space : call.sorted_set(spaces)) {
    call.result(space);
  }
}

/// A copy of a plan for a program to hold, whose variables have lost their names.
Term looked_up(const Call& call, Term packed) {
  Plan plan = call.plan(packed);
  plan.names = known::none;
  return call.deferred(call.pack(plan));
}

std::vector<Term> plans_for(const Call& call, Term written) {
  Term trigger = trigger_from(call, written);
  Call::expect(trigger != no_term);
  if (!call.has_annotation(call.operand(trigger), "source")) {
    const Term anybody = call.make("source", {call.terms.variable(call.terms.variables(trigger))});
    trigger = call.event(call.sign(trigger), call.annotate(call.operand(trigger), {anybody}));
  }
  std::vector<Term> plans;
  for (const Term packed : call.reasoner.state.library(call.terms, call.reasoner.program)) {
    const Plan plan = call.plan(packed);
    if (!call.is_built_in(plan) && unifiable(call.terms, plan.trigger, trigger)) {
      const auto is_shared = [&](Term entry) {
        return call.reasoner.program.sights.lookup_names.contains(call.part(entry, 0)) &&
               contains(variables_in(call.terms, plan.trigger), call.part(entry, 1));
      };
      if (call.is_named(".relevant_plan") &&
          std::ranges::any_of(call.terms.elements(plan.names), is_shared)) {
        call.reasoner.doubt(
            "the program looks up a plan that has a variable of the same name as one of its own");
      }
      plans.push_back(call.is_named(".relevant_plans") ? looked_up(call, packed)
                                                       : call.deferred(packed));
    }
  }
  return plans;
}

void relevant_plans(Call& call) {
  const std::vector<Term> plans = plans_for(call, call[0]);
  call.reasoner.doubt_plans(call[1]);
  const auto labels = transformed(plans, [&](Term plan) { return call.plan(plan).label; });
  call.give({{1, call.apart(plans)}, {2, call.terms.list(labels)}});
}

void each_relevant_plan(Call& call) {
  if (call.is_free(0) && call.is_plan(call[1])) {
    call.give({{0, call.plan(call[1]).trigger}});
    return;
  }
  for (const Term plan : plans_for(call, call[0])) {
    call.result(call.apart(plan));
  }
}

void print_plans(Call& call) {
  const std::vector<Term> plans =
      filtered(call.reasoner.state.library(call.terms, call.reasoner.program),
               [&](Term plan) { return !call.is_built_in(call.plan(plan)); });
  print_all(call, call.arity() == 0 ? plans : plans_for(call, call[0]));
}

void labelled_plan(Call& call) {
  if (call.is_plan(call[0]) && call.is_free(1)) {
    call.result(call.plan(call[0]).label);
    return;
  }
  for (const Term plan : call.reasoner.state.library(call.terms, call.reasoner.program)) {
    const Term label = call.plan(plan).label;
    if (!call.is_string(call[1])) {
      call.give({{0, call.apart(looked_up(call, plan))}, {1, label}});
    } else if (call.text(call.terms.bare(label)) == call.words(1)) {
      call.give({{0, call.apart(looked_up(call, plan))}});
    }
  }
}

void all_names(Call& call) {
  call.result(call.terms.list(present_agents(call.reasoner, call.reasoner.sees_lists())));
}

void find_providers(Call& call) {
  const Term service = call.terms.string(call.words(0));
  call.result(call.terms.list(providers_of(call.reasoner, service, call.reasoner.sees_lists())));
}

void read_time(Call& call) {
  const Term zero = call.reasoner.read_clock();
  call.give({{0, zero}, {1, zero}, {2, zero}, {3, zero}});
}

constexpr Query introspection_table[] = {
    {".kqml_answer", 3, 3, answer_to_question},
    {".relevant_rules", 2, 2, [](Call& c) { c.result(c.apart(rules_for(c, c[0]))); }},
    {".list_rules", 0, 0, [](Call& c) { print_all(c, rules_for(c, c.terms.variable(0))); }},
    {".namespace", 1, 1, namespaces_in_use},

    {".relevant_plans", 2, 3, relevant_plans},
    {".relevant_plan", 2, 2, each_relevant_plan},
    {".list_plans", 0, 1, print_plans},
    {".plan_label", 2, 2, labelled_plan},

    {".my_name", 1, 1, [](Call& c) { c.result(c.reasoner.context.self); }},
    {".all_names", 1, 1, all_names},
    {".df_search", 2, 3, find_providers},
    {".time", 3, 4, read_time},
    {".date", 3, 3, read_time},
    {".nano_time", 1, 1, read_time},
};

}  // namespace

constinit const std::span<const Query> introspection_queries = introspection_table;

}  // namespace doxa::bdi::agentspeak
