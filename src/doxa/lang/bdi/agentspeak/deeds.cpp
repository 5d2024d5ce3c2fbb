// Executes the next deed of an intention.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/agentspeak/open_sums.hpp"
#include "doxa/lang/bdi/folding.hpp"

namespace doxa::bdi::agentspeak {

const Cycle::Effect* Cycle::find_effect(std::string_view name, std::size_t arity) {
  static constexpr Effect effects[] = {
      {".send", 3, 5, &Cycle::send},
      {".broadcast", 2, 2, &Cycle::broadcast},
      {".df_register", 1, 2, &Cycle::use_directory},
      {".df_deregister", 1, 2, &Cycle::use_directory},
      {".df_subscribe", 1, 2, &Cycle::use_directory},
      {".create_agent", 1, 3, &Cycle::create_agent},
      {".clone", 1, 1, &Cycle::create_agent},
      {".stopMAS", 0, 2, &Cycle::stop},
      {".kill_agent", 1, 2, &Cycle::stop},
      {".perceive", 0, 0, &Cycle::look_again},
      {".wait", 1, 3, &Cycle::wait},
      {".at", 2, 2, &Cycle::schedule},
      {".signal", 1, 2, &Cycle::signal},
      {".asserta", 1, 1, &Cycle::assert_belief},
      {".assertz", 1, 1, &Cycle::assert_belief},
      {".abolish", 1, 1, &Cycle::abolish},
      {".fail", 1, Reasoner::unlimited, &Cycle::fail_deed},
      {".drop_intention", 0, 1, &Cycle::drop},
      {".drop_desire", 1, 1, &Cycle::drop},
      {".drop_event", 1, 1, &Cycle::drop},
      {".drop_all_intentions", 0, 0, &Cycle::drop_all},
      {".drop_all_desires", 0, 0, &Cycle::drop_all},
      {".drop_all_events", 0, 0, &Cycle::drop_all},
      {".succeed_goal", 1, 1, &Cycle::end_goal},
      {".fail_goal", 1, 1, &Cycle::end_goal},
      {".done", 0, 1, &Cycle::done},
      {".suspend", 0, 1, &Cycle::suspend},
      {".resume", 1, 1, &Cycle::resume_goal},
      {".add_plan", 1, 3, &Cycle::add_plan},
      {".remove_plan", 1, 2, &Cycle::remove_plan},
      {".include", 2, 2, &Cycle::include},
  };
  const Effect* found = std::ranges::find(effects, name, &Effect::name);
  return found != std::end(effects) && arity >= found->fewest && arity <= found->most ? found
                                                                                      : nullptr;
}

/// known::none if there is none. A body that a program has built may hold any term in the place of
/// a deed, or of its tail.
Term Cycle::next_deed(const IntendedMeans& means) const {
  if (means.deeds == known::nil) {
    return known::none;
  }
  const Term step = terms.is_cons(means.deeds) ? part(means.deeds, 0) : means.deeds;
  return is_deed(step) ? step : is_body(step) ? deed("body", step) : plain_deed(step, known::none);
}

void Cycle::locate(const IntendedMeans& means) {
  move_.location = program_.location_of(part(next_deed(means), 2));
}

void Cycle::act() {
  has_acted_ = true;
  if (is_in_java()) {
    go_on_in_java();
    return;
  }
  const bool is_sending = std::exchange(state_.phase, Phase::Sense) == Phase::Send;
  if (!is_sending) {
    bool has_intention = false;
    survive([&] { has_intention = select_intention(); });
    if (!has_intention) {
      return;
    }
    c_.selected = c_.atomic != nullptr ? c_.atomic : c_.running.front();
    remove_running(*c_.selected);
  }
  survive([&] {
    if (is_sending) {
      locate(current());
      const Term call = current().unifier.call;
      run_effect([&] {
        return name(call).starts_with(".df_") ? use_directory(call)
               : name(call) == ".perceive"    ? look_again(call)
                                              : send_next();
      });
    } else if (!c_.selected->stack.empty()) {
      execute();
    }
    if (state_.phase != Phase::Send) {
      clear_finished(*c_.selected);
    }
  });
  reasoner_.hashes.sees_lists = true;
}

void Cycle::execute() {
  IntendedMeans& means = current();
  if (is_folded(means)) {
    throw needs_whole_stack("goes back to a call that it has made", context_);
  }
  if (means.is_thinned) {
    reasoner_.doubt("the program goes on with a plan that has failed more often than doxa counts");
  }
  if (means.deeds == known::nil) {
    tell([] { return "comes to the end of a plan"; });
    proceed(*c_.selected);
    return;
  }
  locate(means);
  const Term step = unwrap(next_deed(means));
  if (step == no_term) {
    return;
  }
  if (const Location where = program_.location_of(part(step, 2)); where.source != nullptr) {
    move_.location = where;
  }
  reasoner_.hashes.sees_lists = program_.sights.sees_lists(*this, part(step, 2), [&] {
    return means.unifier.applied(terms, terms.tuple({step, means.deeds, plan(means.plan).extras}));
  });
  run_deed(sign(step), operand(step));
}

/// The deed to carry out for one that is a variable, or a body in parentheses. The latter stays in
/// place for its first deed, and the others are put after it. no_term if there is nothing to do.
Term Cycle::unwrap(Term step) {
  IntendedMeans& means = current();
  Term body = sign(step) == "body" ? operand(step) : no_term;
  if (terms.is_variable(positive(operand(step)))) {
    const Term value = activated(means.unifier.applied(terms, operand(step)));
    const auto refuse = [&](std::string_view error, const std::string& why) {
      const std::string message = fmt::format("{}: {}", source_line(part(step, 2)), why);
      fail(*c_.selected, error_details(error, message), {});
      return no_term;
    };
    const bool is_change = is_event(value) && !is_goal(value);
    if (terms.is_variable(positive(value))) {
      return refuse(
          "body_var_without_value",
          fmt::format("Variable '{}' must be ground.", written_text(*this, means, operand(step))));
    }
    if (is_body(value) || is_deed(value) || is_change || value == known::nil) {
      if (sign(step) != "variable" && value != known::nil) {
        return refuse("body_var_with_op",
                      fmt::format("The operator '{}' is lost with the variable '{}' unified with a "
                                  "plan body. ",
                                  sign(step), text(value)));
      }
      body = means.unifier.adopted(terms, is_change ? deed(sign(value), operand(value)) : value);
    } else if (is_internal(value)) {
      return deed("internal", means.unifier.adopted(terms, value), part(step, 2));
    } else if (sign(step) != "?" && (terms.is_number(value) || is_string(value))) {
      return refuse("body_var_not_literal",
                    fmt::format("Variable '{}' must be a Literal and not '{}' to be used in '{}'.",
                                written_text(*this, means, operand(step)), text(value),
                                written_text(*this, means, means.deeds)));
    }
  }
  if (body == no_term) {
    return step;
  }
  std::vector<Term> deeds = one_or_many(terms, body);
  if (deeds.empty()) {
    return no_term;  // Jason forgets to queue the intention again.
  }
  const Term first = std::exchange(deeds.front(), step);
  const Term rest = terms.is_cons(means.deeds) ? part(means.deeds, 1) : Term{known::nil};
  means.deeds = terms.list(deeds, rest);
  return is_deed(first) ? first : plain_deed(first, known::none);
}

void Cycle::run_deed(std::string_view kind, Term written) {
  if (kind == "if") {
    run_conditional(written);
  } else if (kind == "for" || kind == "while") {
    start_loop(kind, written);
  } else if (kind == "round") {
    run_round();
  } else if (kind == "|&|" || kind == "|||") {
    fork(written, kind == "|&|");
  } else if (kind == "join") {
    join();
  } else {
    Unifier& unifier = current().unifier;
    const bool is_held = terms.is_variable(positive(written));
    const Term applied = unifier.applied(terms, written);
    const Term goal = is_held ? activated(applied) : applied;
    if ((name(written) == ".print" || name(written) == ".println") && kind == "internal" &&
        !terms.is_ground(goal)) {
      run_internal(written, with_names(reasoner_, current(), written));
    } else if (kind == "internal") {
      run_internal(written, goal);
    } else if (kind == "test") {
      run_constraint(written, goal);
    } else if (kind == "?") {
      run_test(written, goal);
    } else if (kind == "!" || kind == "!!") {
      doubt_aliases(written);
      post_goal("+!", kind == "!" ? c_.selected : nullptr, passed_on(written, goal));
    } else if (kind.size() <= 2) {
      doubt_aliases(written);
      change_beliefs(kind, passed_on(written, is_rule(terms.bare(goal)) ? activated(goal) : goal));
    } else {
      request_action(passed_on(written, goal));
    }
  }
}

bool Cycle::solve(Unifier& unifier, Term goal, const Gist& gist) {
  const std::vector<Term> solved = reasoner_.instances(unifier.pack(terms), goal, 1, gist);
  if (!solved.empty()) {
    unifier = Unifier::unpack(terms, solved.front());
  }
  return !solved.empty();
}

/// The same, where Jason keeps some bindings even if the goal fails. `blocks` may run next.
bool Cycle::test(Term goal, Term blocks) {
  IntendedMeans& means = current();
  const Gist gist = gist_for(means.plan, terms.tuple({blocks, part(means.deeds, 1)}));
  const Reasoner::Tested tested = reasoner_.tested(means.unifier.pack(terms), goal, gist);
  means.unifier = Unifier::unpack(terms, tested.whole);
  return tested.holds;
}

/// The operand of a deed, as it leaves the plan.
Term Cycle::passed_on(Term written, Term goal) {
  const Term value = reasoner_.concrete(goal);
  if (terms.has_arithmetic(value) && has_half_bound_sum(terms, current().unifier, written)) {
    reasoner_.doubt(open_sum_doubt);
  }
  return value;
}

void Cycle::run_internal(Term written, Term goal) {
  Unifier& unifier = current().unifier;
  if (const Effect* effect = find_effect(name(goal), terms.arguments(goal).size())) {
    const Term call = name(goal) == ".wait" ? reasoner_.evaluated(goal) : passed_on(written, goal);
    if (name(goal) != ".send" && name(goal) != ".broadcast") {
      tell([&] { return fmt::format("executes {}", shown(call)); });
    }
    unifier.call = call;
    run_effect([&] { return (this->*effect->perform)(call); });
    return;
  }
  if (is_java_action(goal)) {
    run_java_action(goal);
    return;
  }
  unifier.call = goal;
  reasoner_.was_misused = false;
  end_internal(solve(unifier, goal));
}

void Cycle::end_internal(bool has_succeeded) {
  if (has_succeeded) {
    tell([&] { return fmt::format("executes {}", shown(current().unifier.call)); });
    proceed(*c_.selected);
    return;
  }
  const Misuse& misuse = reasoner_.misuse;
  fail(*c_.selected,
       reasoner_.was_misused ? error_details(misuse.error, misuse.message)
                             : error_details("ia_failed"),
       "ia_failed");
}

void Cycle::run_constraint(Term written, Term goal) {
  IntendedMeans& means = current();
  means.unifier.call = goal;
  if (solve(means.unifier, goal)) {
    tell([&] { return fmt::format("executes {}", shown(means.unifier.call)); });
    proceed(*c_.selected);
    return;
  }
  // Jason's message has the rest of the body too.
  std::string rest =
      written_text(*this, means, terms.cons(deed("test", written), part(means.deeds, 1)));
  const std::string message =
      fmt::format("Constraint {} was not satisfied ({}) un={}", rest.substr(2, rest.size() - 4),
                  source_line(part(next_deed(means), 2)), unifier_text(reasoner_, means));
  fail(*c_.selected, error_details("constraint_failed", message), "constraint_failed");
}

void Cycle::run_test(Term written, Term goal) {
  IntendedMeans& means = current();
  if (terms.is_number(goal) || is_string(goal)) {
    throw JavaException();
  }
  means.unifier.call = goal;
  if (test(goal)) {
    tell([&] { return fmt::format("finds that {}", shown(means.unifier.call)); });
    proceed(*c_.selected);
  } else if (is_literal(goal) && has_candidate(event("+?", goal))) {
    doubt_aliases(written);
    post_goal("+?", c_.selected, passed_on(written, goal));
  } else {
    const std::string test =
        terms.is_variable(positive(written)) ? text(goal) : written_text(*this, means, written);
    fail(*c_.selected, error_details("test_goal_failed", fmt::format("Failed to test '{}'", test)),
         "test_goal_failed");
  }
}

/// For the current intention, or else for one of its own.
void Cycle::post_goal(std::string_view sign, Intention* intention, Term literal) {
  tell([&] {
    return fmt::format("posts the {}goal {}", sign == "+?" ? "test " : "", shown(literal));
  });
  IntendedMeans& means = current();
  means.unifier.call = literal;
  const Term handles =
      intention == nullptr ? Term{known::tuple} : terms.tuple(variables_in(terms, literal));
  const Term request = normalise(terms, terms.tuple({event(sign, own(literal)), handles}));
  const Term site = intention == nullptr ? part(next_deed(means), 2) : Term{known::none};
  post({{part(request, 0), part(request, 1)}, intention, site});
  if (const Term deadline = annotation(literal, "hard_deadline");
      sign == "+!" && deadline != no_term && terms.is_compound(deadline)) {
    if (intention != nullptr && has_folded(*intention)) {
      throw needs_whole_stack("sets a deadline", context_);
    }
    const Term height = intention == nullptr ? Term{known::none} : count(intention->stack.size());
    start_timer(Kind::Deadline, intention, terms.tuple({operand(part(request, 0)), height}),
                part(deadline, 0));
  }
  if (intention == nullptr) {
    proceed(*c_.selected);
  }
}

void Cycle::advance(IntendedMeans& means, const std::vector<Term>& first) const {
  const std::string_view kind = sign(part(means.deeds, 0));
  if (kind == "round" && !means.loops.empty()) {
    means.loops.pop_back();
  } else if (kind == "join" && !means.forks.empty()) {
    means.forks.pop_back();
  }
  means.deeds =
      terms.list(first, terms.is_cons(means.deeds) ? part(means.deeds, 1) : Term{known::nil});
  means.unifier.call = known::none;
  forget_dead_variables(means);
}

/// A program can see the whole unifier by asking, in a sub-plan, and in the message of a constraint
/// that fails.
bool Cycle::sees_whole_unifier(Term packed_plan, Term deeds) const {
  const auto is_constraint = [&](Term each) { return is_deed(each) && sign(each) == "test"; };
  return sees(Sights::Unifiers) || terms.is_cons(part(plan(packed_plan).extras, 1)) ||
         (sees(Sights::Failures) && !subterms_if(terms, deeds, is_constraint).empty());
}

void Cycle::forget_dead_variables(IntendedMeans& means) const {
  if (means.unifier.values != known::tuple && !sees_whole_unifier(means.plan, means.deeds)) {
    means.unifier.keep_only(terms, means.deeds);
  }
}

/// What is left of a packed unifier when only these deeds are to come.
Gist Cycle::gist_for(Term packed_plan, Term deeds) const {
  return [this, packed_plan, deeds](Term solution) {
    if (sees_whole_unifier(packed_plan, deeds)) {
      return solution;
    }
    Unifier unifier = Unifier::unpack(terms, solution);
    unifier.call = known::none;
    unifier.keep_only(terms, deeds);
    return unifier.pack(terms);
  };
}

/// The next deed is over, and the intention joins the queue.
void Cycle::proceed(Intention& intention) {
  if (!intention.stack.empty()) {
    advance(top(intention));
    add_running(intention);
  }
}

}  // namespace doxa::bdi::agentspeak
