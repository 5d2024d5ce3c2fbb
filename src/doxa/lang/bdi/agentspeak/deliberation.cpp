// Selects an event, and a plan for it.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_checks.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {

/// Whether a plan has been taken.
bool Cycle::deliberate() {
  const Settings& settings = program_.options.settings;
  while (c_.atomic == nullptr && c_.has_event()) {
    const bool is_atomic = c_.atomic_event != nullptr;
    if (!is_atomic && java().selects_event && !select_event()) {
      break;
    }
    if (!is_atomic && !untie_events()) {
      continue;
    }
    Event& event = is_atomic ? *std::exchange(c_.atomic_event, nullptr) : *c_.events.front();
    c_.selected_event = &event;
    if (is_atomic) {
      note_dropped(*event.intention);  // Jason's listeners hear so, although it goes on.
    } else {
      c_.events.erase(c_.events.begin());
      offer_to_subplans(event);
    }
    if (handle(event, is_atomic || settings.tests_all_plans || state_.has_selector ||
                          java().selects_option)) {
      return true;
    }
    if (is_goal(event.trigger) && !sign(event.trigger).starts_with('^')) {
      break;
    }
    // No plan wants this change of belief. That costs a cycle only if an intention waits for it.
    if (event.intention != nullptr) {
      top(*event.intention);
      proceed(*event.intention);
      break;
    }
    if (settings.requeues) {
      post({{event.trigger}});
      break;
    }
  }
  return false;
}

/// With `looks_at_all`, Jason tests every plan before it takes the first.
bool Cycle::handle(Event& event, bool looks_at_all) {
  if (event.option != nullptr) {
    adopt(event, *std::exchange(event.option, nullptr));
    return true;
  }
  bool is_relevant = false;
  std::vector<IntendedMeans> options = options_for(event, looks_at_all, is_relevant);
  move_.location = {};
  if (options.empty() && looks_at_all && program_.options.settings.retrieves) {
    throw Fault::cutoff("doxa does not choose among no plans, as events=retrieve asks here");
  }
  if (!options.empty() && java().selects_option && !select_option(event, options)) {
    if (is_new_goal(event.trigger)) {
      fail_event(event, "option");
    }
    return false;
  }
  if (!options.empty()) {
    adopt(event, *c_.keep(options[choices_.choose(options.size())]));
    return true;
  }
  if (is_goal(event.trigger) && !sign(event.trigger).starts_with('^')) {
    fail_event(event, is_relevant ? "applicable" : "relevant");
  }
  return false;
}

Term Cycle::scope_of(const Event& event) const {
  return event.intention == nullptr || event.intention->stack.empty() ? Term{known::nil}
                                                                      : top(*event.intention).scope;
}

/// The innermost plans of a scope: sub-plans, or else the library.
std::span<const Term> Cycle::plans_in(Term scope, std::vector<Term>& buffer) const {
  if (!terms.is_cons(scope)) {
    return state_.library(terms, program_);
  }
  buffer = terms.elements(part(scope, 0));
  return buffer;
}

std::vector<IntendedMeans> Cycle::options_for(const Event& event, bool looks_at_all,
                                              bool& is_relevant) {
  const bool wants_all = program_.options.every_plan || java().selects_option;
  const Selection usual = wants_all ? Selection::Any : Selection::First;
  const Selection selection = state_.has_selector ? Selection::ByRule : usual;
  std::vector<IntendedMeans> options;
  bool is_applicable = false;
  for (Term scope = scope_of(event);; scope = part(scope, 1)) {
    std::vector<Term> subplans;
    for (const Term written : plans_in(scope, subplans)) {
      const Plan candidate = plan(written);
      // The plans that are built in are only a fallback.
      const bool takes_more =
          options.empty() || java().selects_option || (wants_all && !is_built_in(candidate));
      if (!could_handle(candidate, event.trigger) || (!takes_more && !looks_at_all)) {
        continue;
      }
      is_relevant =
          is_relevant || !looks_at_all || unifiable(terms, candidate.trigger, event.trigger);
      const Term values = values_around(event, written);
      const std::vector<IntendedMeans> more =
          options_with(event, written, scope, values, selection);
      if (takes_more) {
        append_all(options, more);
      }
      if (selection == Selection::ByRule && options.empty() && !is_applicable) {
        Unifier unifier{values};
        is_applicable = reasoner_.would_hold(applicability(event, candidate, unifier));
      }
    }
    if (!terms.is_cons(scope)) {
      break;
    }
  }
  if (options.empty() && is_applicable) {
    throw JavaException();  // It takes the first of the options that the rule has left.
  }
  options.resize(wants_all ? options.size() : std::min<std::size_t>(options.size(), 1));
  return options;
}

/// A sub-plan starts with the values that its parent started with.
Term Cycle::values_around(const Event& event, Term written) const {
  for (std::size_t level = event.intention == nullptr ? 0 : event.intention->stack.size();
       sees(Sights::NewPlans) && level-- > 0;) {
    const IntendedMeans& means = *event.intention->stack[level];
    if (contains(terms.elements(part(plan(means.plan).extras, 1)), written)) {
      return means.first_values;
    }
  }
  return known::tuple;
}

/// The goal that says that the plan applies. `unifier` comes with the values to start from, and is
/// given the rest of the plan's variables, and the event's.
Term Cycle::applicability(const Event& event, const Plan& chosen, Unifier& unifier) const {
  std::vector<Term> values = parts(unifier.values);
  Word next = terms.variables(unifier.values);
  for (const Word needed = terms.variables(pack(chosen)); values.size() < needed;) {
    values.push_back(terms.variable(next++));
  }
  unifier = {terms.tuple(values), shift(terms, operand(event.trigger), next),
             shift(terms, event.handles, next)};
  const Term fits =
      terms.make(known::unifies, {unifier.applied(terms, operand(chosen.trigger)), unifier.goal});
  return terms.make(known::conjunction, {fits, unifier.applied(terms, chosen.context)});
}

bool Cycle::has_option(const Event& event) {
  const auto applies = [&](Term written) {
    Unifier unifier;
    return could_handle(plan(written), event.trigger) &&
           reasoner_.would_hold(applicability(event, plan(written), unifier));
  };
  const auto may_want = [&](const Intention* intention) {
    return intention->interests > 0 &&
           std::ranges::any_of(intention->stack, [&](const IntendedMeans* means) {
             return terms.is_cons(means->scope) && has_candidate(event.trigger, means->scope);
           });
  };
  return std::ranges::any_of(state_.library(terms, program_), applies) ||
         std::ranges::any_of(c_.live_intentions(), may_want);
}

/// The ways in which the plan applies. `scope` starts with the sub-plans among which it is.
std::vector<IntendedMeans> Cycle::options_with(const Event& event, Term written, Term scope,
                                               Term values, Selection selection) {
  const Plan chosen = plan(written);
  Unifier open{values};
  const Term goal = applicability(event, chosen, open);
  move_.location = program_.location_of(chosen.site);
  reasoner_.hashes.sees_lists = program_.sights.sees_lists(*this, chosen.site, [&] {
    Unifier given = open;
    given.bind(terms, open.applied(terms, operand(chosen.trigger)), operand(event.trigger));
    return given.applied(terms, terms.tuple({chosen.context, chosen.body, chosen.extras}));
  });
  const bool wants_all = selection == Selection::ByRule ||
                         (selection == Selection::Any && has_annotation(chosen.label, "all_unifs"));
  const std::vector<Term> solutions =
      wants_all ? reasoner_.instances(open.pack(terms), goal, Reasoner::unlimited)
                : reasoner_.instances(
                      open.pack(terms), goal, 1,
                      chosen.extras == known::none ? gist_for(written, chosen.body) : Gist());
  reasoner_.hashes.sees_lists = true;

  std::vector<IntendedMeans> options;
  for (const Term solution : solutions) {
    const Unifier unifier = Unifier::unpack(terms, solution);
    // Should it fail, the failure plan can bind only what is still open in the trigger.
    Word unused = terms.variables(solution);
    const std::vector<Term> handles = transformed(parts(unifier.results), [&](Term result) {
      return terms.is_variable(result) ? result : terms.variable(unused++);
    });
    const auto is_half_open = [&](Term result) {
      return !terms.is_variable(result) && !terms.is_ground(result);
    };
    if (sign(event.trigger).starts_with('-') &&
        std::ranges::any_of(parts(unifier.results), is_half_open)) {
      reasoner_.doubt(
          "the program gives back a free variable of a failure plan, which Jason confuses with "
          "others of that name");
    }
    const Term request = normalise(
        terms,
        terms.tuple({Forms::event(sign(event.trigger), unifier.goal), terms.tuple(handles)}));
    Plan heading = chosen;
    heading.context = known::none;
    heading.body = known::nil;
    const Term subplans = part(chosen.extras, 1);
    const IntendedMeans means{
        {part(request, 0), part(request, 1), event.between},
        pack(heading),
        chosen.body,
        unifier,
        chosen.extras == known::none ? Term{known::tuple} : normalise(terms, unifier.values),
        terms.is_cons(subplans) ? terms.cons(subplans, scope) : scope,
        {},
        {},
        has_annotation(chosen.label, "atomic")};
    if (selection == Selection::ByRule) {
      const Term number = event.intention == nullptr ? terms.number(-1) : event.intention->number;
      const Term asked =
          make("select__option", {Forms::event(sign(event.trigger), unifier.goal), number,
                                  deferred(unifier.applied(terms, written)),
                                  unifier.apart(terms, unifier_term(reasoner_, means))});
      if (!reasoner_.holds(asked)) {
        continue;
      }
    }
    options.push_back(means);
  }
  return options;
}

void Cycle::adopt(const Event& event, IntendedMeans& means) {
  move_.location = program_.location_of(plan(means.plan).site);
  if (const auto written = program_.written_plans.find(plan(means.plan).site);
      written != program_.written_plans.end()) {
    context_.note_choice(written->second);
  } else if (context_.checks != nullptr) {
    context_.note_choice(context_.checks->plan_at(plan(means.plan).site));
  }
  const auto words = [&] {
    const std::string what =
        fmt::format("{}{}", sign(means.trigger), shown(operand(means.trigger)));
    return move_.location.source == nullptr
               ? fmt::format("takes a plan for {}", what)
               : fmt::format("takes the plan on line {} for {}", move_.location.line(), what);
  };
  tell(words, true);
  if (sign(event.trigger) == "+!") {
    announce(event.trigger, "executing");
  }
  forget_dead_variables(means);

  Intention& intention = event.intention == nullptr ? new_intention() : *event.intention;
  // A goal that recurs as the last deed of its own plan takes that plan's place.
  if (program_.options.settings.reuses_frames && !intention.stack.empty() &&
      is_new_goal(top(intention).trigger) && is_new_goal(means.trigger)) {
    const IntendedMeans& caller = top(intention);
    if (next_deed(caller) == known::none) {
      throw JavaException();
    }
    if (part(caller.deeds, 1) == known::nil &&
        compare_predicates(operand(caller.trigger), operand(means.trigger)) == 0) {
      announce_end(caller.trigger, "achieved");
      inherit_results(pop(intention), means);
    }
  }
  push(intention, means);
  thin(intention);
  fold_tail_calls(intention);
  check_growth(intention.stack.size(), "frames in one intention", context_);
  add_running(intention);
}

/// What the caller would have returned, the callee now returns in its place.
void Cycle::inherit_results(const IntendedMeans& caller, IntendedMeans& callee) const {
  const Term lent = terms.tuple(variables_in(terms, caller.unifier.call));
  const Term link = terms.tuple({lent, caller.unifier.results});
  const auto passed_on = [&](Term whole, Term results) {
    const Term own = shift(terms, link, terms.variables(whole));
    const Term both = terms.tuple({whole, part(own, 1)});
    const Term same = terms.tuple({terms.variable(0), terms.variable(0)});
    return specialise(terms, both, terms.tuple({part(own, 0), results}), same)
        .value_or(terms.tuple({whole, known::tuple}));
  };
  if (caller.unifier.results == known::tuple) {
    callee.unifier.results = known::tuple;
    callee.handles = known::tuple;
    return;
  }
  const Term running = passed_on(callee.unifier.pack(terms), callee.unifier.results);
  callee.unifier = Unifier::unpack(terms, part(running, 0));
  callee.unifier.results = part(running, 1);
  const Term failing = passed_on(terms.tuple({callee.trigger, callee.handles}), callee.handles);
  callee.trigger = part(part(failing, 0), 0);
  callee.handles = part(failing, 1);
}

/// A plan with a variable for its trigger or its namespace is a candidate for every event of its
/// sign. Negation makes no difference here.
bool Cycle::could_handle(const Plan& plan, Term trigger) const {
  if (part(plan.trigger, 0) != part(trigger, 0)) {
    return false;
  }
  const auto is_open = [&](Term literal) {
    return terms.is_variable(positive(literal)) || terms.is_variable(terms.space(literal));
  };
  const Term wanted = operand(plan.trigger);
  const Term given = operand(trigger);
  if (is_open(wanted)) {
    return given != make("jag_sleeping") && given != make("jag_awaking");
  }
  const Term core = positive(given);
  return is_open(given) ||
         (terms.space(wanted) == terms.space(given) &&
          terms.is(positive(wanted), terms.name(core), terms.arguments(core).size()));
}

/// Among the innermost plans of the scope.
bool Cycle::has_candidate(Term trigger, Term scope) const {
  std::vector<Term> subplans;
  return std::ranges::any_of(plans_in(scope, subplans),
                             [&](Term packed) { return could_handle(plan(packed), trigger); });
}

/// A change of belief from outside also goes to each intention that has a sub-plan for it. The
/// sub-plan runs on a copy of that intention, above a plan that drops the copy afterwards.
void Cycle::offer_to_subplans(const Event& event) {
  if (!sees(Sights::NewPlans) || event.intention != nullptr || is_goal(event.trigger) ||
      has_annotation(operand(event.trigger), "signal")) {
    return;
  }
  const auto offer = [&](Intention& owner, const IntendedMeans& parent) {
    for (const Term written : terms.elements(part(plan(parent.plan).extras, 1))) {
      const std::vector<IntendedMeans> options =
          could_handle(plan(written), event.trigger)
              ? options_with(event, written, parent.scope, parent.unifier.values, Selection::First)
              : std::vector<IntendedMeans>();
      if (options.empty()) {
        continue;
      }
      Intention& copy = new_intention();
      copy.stack = owner.stack;
      copy.owner = &owner;
      const Term last = deed("internal", make(".drop_intention"));
      push(copy, *c_.keep(IntendedMeans{
                     {event.trigger},
                     pack({.label = make("artificial_plan"), .trigger = event.trigger}),
                     terms.list(std::vector{deed("internal", make(".print")), last}),
                     {.goal = operand(event.trigger)}}));
      post({{event.trigger}, &copy, known::none, c_.keep(options.front())});
      return true;
    }
    return false;
  };
  const auto is_interested = [&](const Intention& intention) {
    return intention.interests > 0 &&
           std::ranges::any_of(intention.stack, [&](const IntendedMeans* means) {
             return terms.is_cons(means->scope) && has_candidate(event.trigger, means->scope);
           });
  };
  for (const auto& placed : listed_intentions(reasoner_, is_interested, HashOrder::Demand::All)) {
    const std::vector<IntendedMeans*> stack = placed.intention->stack;
    for (std::size_t level = stack.size(); level-- > 0;) {
      if (offer(*placed.intention, *stack[level])) {
        break;
      }
    }
  }
}

}  // namespace doxa::bdi::agentspeak
