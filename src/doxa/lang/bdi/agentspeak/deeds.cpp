// Executes the next deed of an intention.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {

const Cycle::Effect* Cycle::find_effect(std::string_view name, std::size_t arity) {
  static constexpr Effect effects[] = {
      {".send", 3, 5, &Cycle::send},
      {".broadcast", 2, 2, &Cycle::broadcast},
      {".df_register", 1, 2, &Cycle::use_directory},
      {".df_deregister", 1, 2, &Cycle::use_directory},
      {".df_subscribe", 1, 2, &Cycle::use_directory},
      {".create_agent", 1, 2, &Cycle::create_agent},
      {".clone", 1, 1, &Cycle::create_agent},
      {".stopMAS", 0, 2, &Cycle::stop},
      {".kill_agent", 1, 2, &Cycle::stop},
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
      {".succeed_goal", 1, 1, &Cycle::succeed_goal},
      {".fail_goal", 1, 1, &Cycle::fail_goal},
      {".done", 0, 1, &Cycle::done},
      {".suspend", 0, 1, &Cycle::suspend},
      {".resume", 1, 1, &Cycle::suspend},
      {".add_plan", 1, 3, &Cycle::add_plan},
      {".remove_plan", 1, 2, &Cycle::remove_plan},
      {".include", 2, 2, &Cycle::include},
  };
  const Effect* found = std::ranges::find(effects, name, &Effect::name);
  return found != std::end(effects) && arity >= found->fewest && arity <= found->most ? found
                                                                                      : nullptr;
}

void Cycle::act() {
  const auto place =
      state_.running.begin() + static_cast<std::ptrdiff_t>(next_intention().value_or(0));
  current_ = *place;
  state_.running.erase(place);
  state_.holds_turn = false;
  reasoner_.current = &current_;
  if (const Term deeds = current_.top(terms).deeds; !is_list(deeds)) {
    advance(current_, {deeds});
  } else if (deeds == known::nil) {
    tell([&] { return "comes to the end of a plan"; });
    proceed();
    return;
  }
  // A variable, or a body that a program has built, may hold any term in the place of a deed.
  for (Term step = next_deed(current_); !is_deed(step) || sign(step) == "variable";
       step = next_deed(current_)) {
    const Term code = activated(is_deed(step) ? operand(step) : step);
    if (terms.is_variable(terms.core(code))) {
      fail(current_, "body_var_without_value");
      return;
    }
    if (is_body(code) || is_deed(code)) {
      advance(current_, one_or_many(terms, code));
    } else if (is_event(code)) {
      advance(current_, {deed(sign(code), operand(code))});
    } else {
      const Term site = is_deed(step) ? part(step, 2) : Term{known::none};
      advance(current_, {plain_deed(code == known::nil ? make("true") : code, site)});
    }
  }
  execute(next_deed(current_));
}

void Cycle::execute(Term step) {
  move_.location = program_.location_of(part(step, 2));
  const std::string_view kind = sign(step);
  if (kind == "if" || kind == "for" || kind == "while") {
    run_control(kind, operand(step));
  } else if (kind == "rounds") {
    run_round(operand(step));
  } else if (kind == "|&|" || kind == "|||") {
    fork(operand(step), kind == "|&|");
  } else if (kind == "join") {
    join(operand(step));
  } else if (kind == "test" || kind == "internal") {
    run_formula(kind, operand(step));
  } else if (kind == "?") {
    run_test(operand(step));
  } else {
    run_literal(kind, reasoner_.concrete(operand(step)));
  }
}

void Cycle::run_formula(std::string_view kind, Term goal) {
  reasoner_.was_misused = false;
  warn_of_constant_deed(goal);
  if (const Effect* effect = find_effect(name(goal), terms.arguments(goal).size())) {
    const Term call = name(goal) == ".wait" ? reasoner_.evaluated(goal) : reasoner_.concrete(goal);
    if (name(goal) != ".send" && name(goal) != ".broadcast") {
      tell([&] { return fmt::format("executes {}", shown(call)); });
    }
    set_operand(current_, call);
    (this->*effect->perform)(call);
  } else if (solve(current_, goal)) {
    tell([&] { return fmt::format("executes {}", shown(operand_of(current_))); });
    proceed();
  } else if (kind == "internal") {
    fail(current_, reasoner_.was_misused ? "wrong_arguments" : "ia_failed");
  } else {
    fail(current_, "constraint_failed");
  }
}

void Cycle::run_control(std::string_view kind, Term control) {
  const Term condition = part(control, 0);
  bool met = false;
  if (kind == "if") {
    met = solve(current_, condition);
    advance(current_, terms.elements(part(operand_of(current_), met ? 1 : 2)));
    requeue(current_);
  } else if (kind == "while") {
    // Each round gets variables of its own, so what it binds does not outlast it.
    const std::vector<Term> round = reasoner_.instances(part(control, 1), condition, 1);
    met = !round.empty();
    std::vector<Term> deeds;
    if (met) {
      deeds = terms.elements(apart(current_, round.front()));
      deeds.push_back(next_deed(current_));
    }
    advance(current_, deeds);
    requeue(current_);
  } else {
    const Term variables = terms.tuple(variables_in(terms, condition));
    const std::vector<Term> values = reasoner_.instances(variables, condition, Reasoner::unlimited);
    met = !values.empty();
    run_round(terms.tuple({variables, part(control, 1), apart(current_, terms.list(values))}));
  }
  tell([&] { return fmt::format("finds that {} is {}", shown(condition), met); });
}

/// `rounds` is (the variables of a for loop, its body, the values that they have yet to take).
void Cycle::run_round(Term rounds) {
  const Term values = part(rounds, 2);
  std::vector<Term> deeds;
  if (terms.is_cons(values)) {
    const Term rest = terms.tuple({part(rounds, 0), part(rounds, 1), part(values, 1)});
    advance(current_, {deed("rounds", rest, part(next_deed(current_), 2))});
    const Term body = specialise(terms, part(rounds, 1), part(rounds, 0), part(values, 0))
                          .value_or(part(rounds, 1));
    deeds = terms.elements(apart(current_, body));
    deeds.push_back(next_deed(current_));
  }
  advance(current_, deeds);
  requeue(current_);
}

void Cycle::run_test(Term goal) {
  if (solve(current_, goal)) {
    tell([&] { return fmt::format("finds that {}", shown(operand_of(current_))); });
    proceed();
    return;
  }
  if (!is_literal(goal) || !has_candidate(event("+?", goal), marks_of(current_).scope)) {
    fail(current_, "test_goal_failed");
    return;
  }
  goal = reasoner_.concrete(goal);
  tell([&] { return fmt::format("posts the test goal {}", shown(goal)); });
  set_operand(current_, goal);
  post(current_, event("+?", own(goal)));
}

void Cycle::run_literal(std::string_view kind, Term literal) {
  set_operand(current_, literal);
  const bool revises = kind.starts_with('+') || kind.starts_with('-');
  if (revises && (is_rule(terms.bare(literal)) || is_plan(literal))) {
    change_code(kind, literal);
  } else if (terms.is_variable(positive(literal)) || terms.is_variable(terms.space(literal))) {
    fail(current_, "body_var_without_value");
  } else if (!is_literal(literal)) {
    fail(current_, "body_var_not_literal");
  } else if (revises) {
    change_beliefs(kind, own(literal));
  } else if (kind == "!" || kind == "!!") {
    tell([&] { return fmt::format("posts the goal {}", shown(literal)); });
    post_goal(kind == "!" ? current_ : Intention(), literal);
    if (kind == "!!") {
      proceed();
    }
  } else {
    current_.waiting = make("$result", {start_timer(count(0)), known::no});
    place(current_);
    if (program_.options.actions_fail) {
      tell([&] { return fmt::format("tries {} without an environment", shown(literal)); });
    } else {
      move_.action = normalise(terms, terms.core(literal));
    }
  }
}

void Cycle::change_code(std::string_view kind, Term code) {
  if (is_plan(code)) {
    if (kind.starts_with('+')) {
      add_plan(make(".add_plan", {code, make("self"), make(kind == "+>" ? "end" : "begin")}));
    } else {
      remove_plan(make(".remove_plan", {code}));
    }
    return;
  }
  const Term written = activated(terms.bare(code));
  const Term head = own(annotate(part(written, 0), annotations(code)));
  const Term rule = normalise(terms, terms.make(known::clause, {head, part(written, 1)}));
  const bool adds = kind != "-" && kind != "--";
  tell([&] { return fmt::format("{} the rule {}", adds ? "adds" : "removes", text(written)); });
  if (adds) {
    state_.add_rule(*this, rule, kind == "+>");
  } else if (const auto held = std::ranges::find(state_.beliefs, rule);
             held != state_.beliefs.end()) {
    state_.beliefs.erase(held);
  }
  proceed();
}

/// The plan for the event runs on top of the intention, except after ++ and --.
void Cycle::change_beliefs(std::string_view kind, Term literal) {
  if (kind == "-+") {
    const Term core = positive(literal);
    std::vector<Term> blanks = parts(core);
    for (std::size_t i = 0; i < blanks.size(); ++i) {
      blanks[i] = terms.variable(terms.variables(current_.frames) + static_cast<Word>(i));
    }
    Term any = terms.make(terms.name(core), blanks);
    any = core == terms.core(literal) ? any : terms.make(known::negated, {any});
    Intention unchanged = current_;
    const Term old = take_belief(
        unchanged, with_annotations(in_namespace(terms.space(literal), any), annotations(literal)));
    if (old != no_term) {
      post({}, event("-", old));
    }
  }
  const bool removes = kind == "-" || kind == "--";
  const Term changed =
      removes ? take_belief(current_, literal) : state_.add_belief(*this, literal, kind == "+>");
  if (!removes) {
    tell([&] { return fmt::format("now believes {}", shown(literal)); });
  }
  const bool is_own_event = changed != no_term && kind != "++" && kind != "--";
  if (changed != no_term) {
    post(is_own_event ? current_ : Intention(), event(removes ? "-" : "+", changed));
  }
  if (!is_own_event) {
    proceed();
  }
}

/// Removes the first belief that fits, and binds the intention. Returns what the event is about, or
/// no_term. As in Jason, there is none if a pattern takes only some of the belief's sources.
Term Cycle::take_belief(Intention& intention, Term pattern) {
  for (const Term belief : state_.beliefs) {
    if (is_rule(belief) || compare_predicates(belief, pattern) != 0) {
      continue;
    }
    if (const std::optional<Term> instance = specialise(terms, pattern, pattern, belief)) {
      intention.bind(terms, pattern, belief);
      const Term gone = with_annotations(belief, annotations(*instance));
      tell([&] { return fmt::format("no longer believes {}", shown(gone)); });
      return state_.remove_belief(*this, gone) || terms.is_ground(pattern) ? gone : no_term;
    }
  }
  tell([&] { return fmt::format("has no belief {}", shown(pattern)); });
  return no_term;
}

void Cycle::believe(Term literal, bool at_end) {
  if (const Term added = state_.add_belief(*this, own(literal), at_end); added != no_term) {
    post({}, event("+", added));
  }
}

void Cycle::assert_belief(Term call) {
  const bool at_end = name(call) == ".assertz";
  if (is_rule(terms.bare(part(call, 0)))) {
    change_code(at_end ? "+>" : "+", part(call, 0));
  } else if (is_literal(part(call, 0))) {
    believe(part(call, 0), at_end);
    proceed();
  } else {
    fail(current_, "wrong_arguments");
  }
}

void Cycle::abolish(Term call) {
  const Term pattern = part(call, 0);
  for (const Term belief : std::vector(state_.beliefs)) {
    const bool is_in_reach =
        terms.is_variable(terms.space(pattern)) || terms.space(pattern) == terms.space(belief);
    if (!is_rule(belief) && is_in_reach && unifiable(terms, pattern, belief)) {
      std::erase(state_.beliefs, belief);
      post({}, event("-", belief));
    }
  }
  proceed();
}

void Cycle::signal(Term call) {
  const Term trigger = trigger_from(*this, part(call, 0));
  if (trigger == no_term) {
    fail(current_, "wrong_arguments");
    return;
  }
  const Term literal = own(operand(trigger));
  const bool is_marked = part(call, 1) == make("type_signal");
  post({}, event(sign(trigger), is_marked ? annotate(literal, {make("signal")}) : literal));
  proceed();
}

}  // namespace doxa::bdi::agentspeak
