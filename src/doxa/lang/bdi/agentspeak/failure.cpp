// What becomes of a deed that fails, and of a goal that finds no plan. The failure plan runs on top
// of the intended means that failed, which go only when it ends.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/folding.hpp"

namespace doxa::bdi::agentspeak {

std::vector<Term> Cycle::error_details(std::string_view error, std::string_view message) const {
  return {make("error", {make(error)}), make("error_msg", {terms.string(message)})};
}

/// For an argument of an internal action.
void Cycle::check(bool condition, Term call, std::string_view reason) const {
  if (!condition) {
    throw Refusal{error_details(
        "wrong_arguments",
        fmt::format("Wrong argument for internal action '{}': {}", name(call).substr(1), reason))};
  }
}

std::string Cycle::source_line(Term site) const {
  return terms.is_number(part(site, 1))
             ? fmt::format("{}:{}", plain_text(url_of(site)), text(part(site, 1)))
             : "null";
}

/// Its arguments become annotations of the failure.
bool Cycle::fail_deed(Term call) {
  std::vector<Term> notes = parts(call);
  const auto told =
      std::ranges::find_if(notes, [&](Term note) { return name(note) == "error_msg"; });
  const std::string message = told == notes.end() ? "fail" : plain_text(part(*told, 0));
  if (told != notes.end()) {
    notes.erase(told);
  }
  std::vector<Term> details = error_details("internal_action", message);
  append_all(details, notes);
  throw Refusal{details};
}

/// The next deed of the intention has failed. `details` start with the error.
void Cycle::fail(Intention& intention, const std::vector<Term>& details, std::string_view reason) {
  IntendedMeans& means = top(intention);
  const Term step = next_deed(means);
  Term code = no_term;
  if (step != known::none) {
    const bool is_worked_out = means.unifier.call != known::none && sign(step) != "body";
    code = is_worked_out ? means.unifier.call : means.unifier.applied(terms, operand(step));
    code = reasoner_.random.shown(reasoner_.evaluated(code));
    tell([&] { return fmt::format("fails at {} ({})", shown(code), text(part(details[0], 0))); });
  }
  const Term trigger = means.trigger;
  const Recovery recovery =
      find_recovery(intention, {trigger, means.handles, means.between + 1}, means.scope);
  if (!recovery.request) {
    note_failure(trigger, details, code);
  }
  if (!is_goal(trigger) && !recovery.request && program_.options.settings.requeues) {
    post({{normalise(terms, trigger)}});
    return;
  }
  if (!is_goal(trigger) && !recovery.request) {
    give_up(nullptr, trigger, "fails, and no failure plan applies");
    return;
  }
  announce(trigger, "failed", reason.empty() ? Term{known::none} : make(reason));
  if (!recovery.request) {
    announce_end(trigger);
    for (std::size_t level = intention.stack.size() - 1; level-- > 0;) {
      announce_end(intention.stack[level]->trigger, "failed");
    }
    give_up(&intention, trigger, "fails, and no failure plan applies");
    return;
  }
  announce(trigger, "executing", make("has_failure_plan"));
  const bool is_constant = code == make("true") || code == make("false");
  if (sees(Sights::Lines) && code != no_term &&
      (sign(step) == "test" || terms.is_variable(positive(operand(step))))) {
    reasoner_.doubt(
        "the program reads a code_line that Jason takes from where a value was written");
  }
  post_failure(*recovery.request, &intention, details, code,
               is_constant ? Term{known::none} : part(step, 2));
}

/// No plan is relevant or applicable, which `lack` says.
void Cycle::fail_event(const Event& event, std::string_view lack) {
  Intention* const intention = event.intention;
  const bool has_caller = intention != nullptr && !intention->stack.empty();
  const Term site = has_caller ? part(next_deed(top(*intention)), 2) : event.site;
  move_.location = program_.location_of(site);
  const std::string why = lack == "relevant" ? "has no plan" : "has no plan that applies";
  if (!is_new_goal(event.trigger) && intention == nullptr && program_.options.settings.requeues) {
    post({{event.trigger}, nullptr, event.site});
    return;
  }
  if (!is_new_goal(event.trigger) || (intention != nullptr && !has_caller)) {
    note_lack_of_plan(event.trigger, lack);
    give_up(nullptr, event.trigger, why);
    return;
  }
  const Term goal = operand(event.trigger);
  tell([&] { return fmt::format("fails at {} (no_{})", shown(goal), lack); });
  Recovery recovery;
  if (intention != nullptr) {
    recovery = find_recovery(*intention, event, top(*intention).scope);
  } else if (const Term failure = Forms::event(sign(event.trigger) == "+!" ? "-!" : "-?", goal);
             has_candidate(failure)) {
    recovery.request = {failure};
  }
  if (recovery.request) {
    const std::string message = fmt::format("Found a goal for which there is no {} plan: {}{}",
                                            lack, sign(event.trigger), text(goal));
    post_failure(*recovery.request, intention, error_details(fmt::format("no_{}", lack), message),
                 goal, site);
  } else {
    note_lack_of_plan(event.trigger, lack);
    give_up(intention, event.trigger, why);
  }
  announce(event.trigger, "failed", make(fmt::format("no_{}_plan", lack)));
  if (recovery.request) {
    announce(event.trigger, "executing", make("has_failure_plan"));
    return;
  }
  announce_end(event.trigger);
  for (std::size_t level = intention == nullptr ? 0 : intention->stack.size(); level-- > 0;) {
    announce_end(intention->stack[level]->trigger, "failed");
  }
}

/// A failure that is handled again keeps its first code. `code` is no_term for none.
void Cycle::post_failure(Request failure, Intention* intention, std::vector<Term> details,
                         Term code, Term site) {
  const Term literal = operand(failure.trigger);
  const std::vector<Term> handles = parts(failure.handles);
  const auto is_named = [&](Term variable) {
    return !handles.empty() && !contains(handles, variable);
  };
  doubt_repeats(handles);
  if (handles.empty()) {
    doubt_repeats_in(literal);
  }
  if (std::ranges::any_of(variables_in(terms, terms.bare(literal)), is_named)) {
    reasoner_.doubt(
        "the program fails at a goal that holds a free variable of its plan, which Jason "
        "confuses with others of that name");
  }
  if (code != no_term) {
    const Term nowhere = make("no_code");
    const bool is_placed = terms.is_number(part(site, 1));
    for (const Term note : {make("code_src", {is_placed ? url_of(site) : nowhere}),
                            make("code_line", {is_placed ? part(site, 1) : nowhere}),
                            make("code", {deferred(code)})}) {
      const auto is_namesake = [&](Term other) { return name(other) == name(note); };
      if (!has_annotation(literal, name(note)) && std::ranges::none_of(details, is_namesake)) {
        details.push_back(note);
      }
    }
    const Word used = terms.variables(terms.tuple({literal, failure.handles}));
    failure.trigger = event(sign(failure.trigger),
                            annotate(literal, parts(shift(terms, terms.tuple(details), used))));
  }
  const Term request = normalise(terms, terms.tuple({failure.trigger, failure.handles}));
  const std::size_t between = failure.handles == known::tuple ? 0 : failure.between;
  post({{part(request, 0), part(request, 1), between}, intention});
}

/// A failure that a branch cannot keep to itself ends the other branches of |&|. After ||| it ends
/// only that branch, even once the branches have joined.
Cycle::Recovery Cycle::find_recovery(Intention& intention, const Request& failed, Term scope) {
  Recovery recovery = search_stack(intention, failed, scope);
  Fork* const fork = intention.fork;
  if (fork == nullptr || recovery.height > intention.fork_point) {
    return recovery;
  }
  if (fork->needs_all) {
    std::erase(fork->branches, &intention);
    drop_branches(*fork);
    return recovery;
  }
  const auto is_unjoined = [&](const IntendedMeans* means) { return contains(means->forks, fork); };
  if (recovery.request && std::ranges::none_of(intention.stack, is_unjoined)) {
    warn("passes over this failure plan, since the intention has come through |||",
         "put ||| in a goal of its own intention, with !!");
  }
  return {std::nullopt, recovery.height};
}

/// Looks for the nearest trigger that has a candidate for a failure plan, among the innermost plans
/// of the scope. The failure of a failure plan starts below the intended means for the same goal.
Cycle::Recovery Cycle::search_stack(Intention& intention, Request failed, Term scope) {
  const std::vector<IntendedMeans*>& stack = intention.stack;
  std::size_t unseen = stack.size();
  std::size_t height = stack.size();
  const auto request_at = [&](std::size_t level) {
    need_catcher(*stack[level]);
    return Request{stack[level]->trigger, stack[level]->handles,
                   stack[level]->between + stack.size() - level};
  };
  const bool is_recovery = is_failure(failed.trigger);
  const Term first_goal = operand(failed.trigger);
  if (is_recovery) {
    top(intention);
    --unseen;
    for (bool found = false; unseen > 0 && !found;) {
      --unseen;
      for (; unseen > 0 && is_for_goal(*stack[unseen], first_goal); --unseen) {
        found = true;
      }
    }
    // That has asked which frames lie next to each other.
    if (std::any_of(stack.data() + unseen, stack.data() + stack.size(),
                    [&](const IntendedMeans* each) { return is_folded(*each); })) {
      throw needs_whole_stack("fails in one failure plan after another", context_);
    }
    height = unseen + 1;
    failed = request_at(unseen);
  }
  const auto failure = [&] {
    return event(fmt::format("-{}", sign(failed.trigger).substr(1)), operand(failed.trigger));
  };
  for (; !has_candidate(failure(), scope) && unseen > 0; --height) {
    failed = request_at(--unseen);
  }
  if (!is_goal(failed.trigger) || !has_candidate(failure(), scope)) {
    return terms.is_cons(scope) ? find_recovery(intention, failed, part(scope, 1)) : Recovery();
  }
  if (is_recovery && compare_predicates(operand(failed.trigger), first_goal) == 0 &&
      (unseen == 0 || !is_new_goal(failed.trigger))) {
    warn("runs the failure plans of this goal again when one of them fails",
         "write the failure plan so that it cannot fail");
  } else if (is_recovery &&
             unseen + 2 + failed_below(*this, intention, stack.size() - 1) < stack.size() &&
             failed_below(*this, intention, stack.size() - 1) == 0) {
    warn("can pass over other failure plans when a failure plan fails here",
         "write the failure plan so that it cannot fail");
  }
  return {Request{failure(), failed.handles, failed.between}, height};
}

/// Nothing handles a failure. `intention` is given if the other branches of its |&| are to end too.
void Cycle::give_up(Intention* intention, Term trigger, std::string_view why) {
  tell([&] {
    return fmt::format("gives up: {}{} {}", sign(trigger), shown(operand(trigger)), why);
  });
  if (context_.narrate) {
    move_.story.back().is_setback = true;
  }
  if (intention != nullptr && intention->fork != nullptr && intention->fork->needs_all &&
      intention->stack.size() >= intention->fork_point) {
    drop_branches(*intention->fork);
  }
}

}  // namespace doxa::bdi::agentspeak
