// The internal actions by which an agent looks at its beliefs, intentions and plans, and at the
// platform.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {
namespace {

void stored_beliefs(Call& call) {
  for (const Term belief : call.reasoner.state.beliefs) {
    const Term head = call.terms.head(belief);
    if (head == belief || call.part(belief, 1) == call.make("true")) {
      call.result(call.apart(head));
    }
  }
}

/// For the plans that answer questions: what follows from the beliefs and fits the question, with
/// all its annotations but source(self).
void answers_to_question(Call& call) {
  Terms& terms = call.terms;
  const Term rest = terms.variable(terms.variables(call.goal));
  const Term asked = terms.make(known::annotated,
                                {terms.bare(call[0]), terms.list(call.annotations(call[0]), rest)});
  const Term question = call.is_literal(call[0]) ? asked : call[0];
  for (const Term answer : call.reasoner.instances(question, question, any_number)) {
    std::vector<Term> annotations = call.annotations(answer);
    std::erase(annotations, call.source("self"));
    call.result(call.apart(call.with_annotations(answer, annotations)));
  }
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

/// The current one first.
std::vector<Intention> all_intentions(const Call& call) {
  std::vector<Intention> all = call.reasoner.state.intentions();
  if (call.reasoner.current != nullptr) {
    all.insert(all.begin(), *call.reasoner.current);
  }
  return all;
}

Term number_of_intention(const Call& call, const Intention& intention) {
  return Marks::of(call, intention.top(call.terms)).number;
}

void held_goals(Call& call) {
  const std::vector<Intention> all = all_intentions(call);
  const auto give_goals = [&](bool with_plan) {
    for (const Intention& intention : all) {
      for (const Frame& frame : intention.all_frames(call.terms)) {
        if (call.sign(frame.event) == "+!" && (frame.plan != known::none) == with_plan &&
            (!intention.locked || call.is_named(".desire"))) {
          call.give({{0, call.apart(call.operand(frame.event))},
                     {1, number_of_intention(call, intention)}});
        }
      }
    }
  };
  if (call.is_named(".desire")) {
    if (const Term rejected = call.reasoner.state.rejected; rejected != known::none) {
      call.give({{0, call.apart(rejected)}});
    }
    give_goals(false);
  }
  give_goals(true);
}

/// A list of im(Label, Trigger, Body, Unifier), the top first.
Term stack_of(const Call& call, const Intention& intention) {
  std::vector<Term> stack;
  for (const Frame& frame : intention.all_frames(call.terms)) {
    if (frame.plan != known::none && call.is_event(frame.event)) {
      const Term site = call.part(frame.plan, 1);
      const Term label =
          call.annotate(call.part(frame.plan, 0), {call.make("code_src", {call.part(site, 0)}),
                                                   call.make("code_line", {call.part(site, 1)})});
      stack.push_back(
          call.make("im", {label, frame.event, call.deferred(frame.deeds), known::nil}));
    }
  }
  return call.apart(call.terms.list(stack));
}

/// .intention(Id, State, Stack, current)
void list_intentions(Call& call) {
  std::vector<Intention> all = all_intentions(call);
  if (call.arity() == 4) {
    all.resize(call.reasoner.current != nullptr ? 1 : 0);
  }
  for (const Intention& intention : all) {
    const char* const busy = intention.suspended() ? "waiting" : "running";
    if (const Term stack = stack_of(call, intention); stack != known::nil) {
      call.give({{0, number_of_intention(call, intention)},
                 {1, call.make(intention.locked ? "suspended" : busy)},
                 {2, stack}});
    }
  }
}

void current_intention(Call& call) {
  if (const Intention* current = call.reasoner.current) {
    call.result(
        call.make("intention", {number_of_intention(call, *current), stack_of(call, *current)}));
  }
}

void suspended_goal(Call& call) {
  for (const Intention& intention : call.reasoner.state.blocked) {
    const auto is_for_goal = [&](const Frame& frame) {
      return unifiable(call.terms, call.event("+!", call[0]), frame.event);
    };
    if (std::ranges::none_of(intention.all_frames(call.terms), is_for_goal)) {
      continue;
    }
    const std::string_view kind = call.name(intention.waiting);
    const char* const other = intention.suspended() ? "wait" : "suspend_ia";
    call.result(call.make(kind == "$result" ? "act" : kind == "$answer" ? "waiting_ask" : other));
    return;
  }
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
      plans.push_back(call.deferred(packed));
    }
  }
  return plans;
}

void relevant_plans(Call& call) {
  const std::vector<Term> plans = plans_for(call, call[0]);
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
      call.give({{0, call.apart(call.deferred(plan))}, {1, label}});
    } else if (call.text(call.terms.bare(label)) == call.words(1)) {
      call.give({{0, call.apart(call.deferred(plan))}});
    }
  }
}

void all_names(Call& call) {
  const auto is_present = [&](Term agent) { return call.reasoner.state.is_present(call, agent); };
  call.result(call.terms.list(filtered(call.reasoner.context.agents, is_present)));
}

void find_providers(Call& call) {
  std::vector<Term> names;
  for (const Term entry : call.reasoner.state.platform) {
    if (call.is(entry, "provider", 2) && call.plain_text(call.part(entry, 1)) == call.words(0)) {
      names.push_back(call.part(entry, 0));
    }
  }
  call.result(call.terms.list(call.sorted_set(names)));
}

void read_time(Call& call) {
  const Term zero = call.reasoner.read_clock();
  call.give({{0, zero}, {1, zero}, {2, zero}, {3, zero}});
}

constexpr Query introspection_table[] = {
    {".count", 2, 2, [](Call& c) { c.result(function_value(c.reasoner, c.goal)); }, false},
    {".setof", 3, 3, [](Call& c) { c.result(c.apart(c.sorted_set(c.answers(0, 1)))); }, false},
    {".eval", 2, 2,
     [](Call& c) { c.give({{0, c.make(c.reasoner.holds(c.activated(c[1])) ? "true" : "false")}}); },
     false},
    {".belief", 1, 1, stored_beliefs},
    {".kqml_answer", 2, 2, answers_to_question},
    {".relevant_rules", 2, 2, [](Call& c) { c.result(c.apart(rules_for(c, c[0]))); }},
    {".list_rules", 0, 0, [](Call& c) { print_all(c, rules_for(c, c.terms.variable(0))); }},
    {".namespace", 1, 1, namespaces_in_use},

    {".desire", 1, 2, held_goals},
    {".intend", 1, 2, held_goals},
    {".intention", 2, 4, list_intentions},
    {".current_intention", 1, 1, current_intention},
    {".suspended", 2, 2, suspended_goal},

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
