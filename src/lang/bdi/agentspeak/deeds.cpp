#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::act() {
  const std::optional<std::size_t> index = next_intention();
  if (!index) {
    return;
  }
  current_ = mind_.running[*index];
  mind_.running.erase(mind_.running.begin() + static_cast<std::ptrdiff_t>(*index));
  inquiry_.current = &current_;
  execute(next_deed(current_));
}

void Cycle::execute(Term deed) {
  move_.location = program_.location_of(part(deed, 2));
  const std::string_view kind = sign(deed);
  const Term operand = part(deed, 1);
  if (!is(deed, "$deed", 3) || (kind == "variable" && terms.is_variable(operand))) {
    fail(current_, "body_var_without_value");
  } else if (kind == "variable") {
    const bool is_code = is_list(operand) || is(operand, "$deed", 3);
    advance(current_,
            is_code ? one_or_many(operand) : std::vector{plain_deed(operand, part(deed, 2))});
    tell([&] { return fmt::format("takes up {}", text(operand)); });
    place(current_);
  } else if (kind == "if" || kind == "for" || kind == "while") {
    run_control(kind, operand);
  } else if (kind == "|&|" || kind == "|||") {
    fork(operand, kind == "|&|");
  } else if (kind == "test" || kind == "internal") {
    run_formula(kind, operand);
  } else if (kind == "?") {
    run_test(operand);
  } else {
    run_literal(kind, inquiry_.evaluated(operand));
  }
}

void Cycle::advance(Intention& intention, const std::vector<Term>& first) const {
  Frame frame = intention.top(terms);
  frame.deeds = terms.list(first, terms.is_cons(frame.deeds) ? part(frame.deeds, 1) : known::nil);
  intention.replace_top(terms, frame);
  intention.waiting = known::none;
}

void Cycle::proceed() {
  advance(current_);
  place(current_);
}

bool Cycle::solve(Intention& intention, Term goal) {
  const std::vector<Term> solved = inquiry_.instances(intention.pack(terms), goal, 1);
  if (!solved.empty()) {
    intention = Intention::unpack(terms, solved.front());
  }
  return !solved.empty();
}

void Cycle::run_formula(std::string_view kind, Term goal) {
  if (const Effect* effect = find_effect(name(goal), terms.arguments(goal).size())) {
    // What a wait looks at must not be evaluated yet.
    const Term call = name(goal) == ".wait" ? goal : inquiry_.evaluated(goal);
    if (name(goal) != ".send" && name(goal) != ".broadcast") {
      tell([&] { return fmt::format("executes {}", text(call)); });
    }
    (this->*effect->perform)(call);
  } else if (solve(current_, goal)) {
    tell([&] { return fmt::format("executes {}", text(operand_of(current_))); });
    proceed();
  } else {
    const bool is_internal = kind == "internal" || terms.name(goal) == known::member ||
                             terms.name(goal) == known::find_all;
    fail(current_, is_internal ? "ia_failed" : "constraint_failed");
  }
}

void Cycle::run_control(std::string_view kind, Term operand) {
  const Term condition = part(operand, 0);
  bool met = false;
  if (kind == "if") {
    met = solve(current_, condition);
    advance(current_, terms.elements(part(operand_of(current_), met ? 1 : 2)));
  } else {
    // Each round gets variables of its own, so what it binds does not outlast it.
    std::vector<Term> deeds;
    Word offset = terms.variables(current_.frames);
    for (const Term round :
         inquiry_.instances(part(operand, 1), condition, kind == "for" ? Inquiry::unlimited : 1)) {
      const std::vector<Term> more = terms.elements(shift(round, offset));
      deeds.insert(deeds.end(), more.begin(), more.end());
      offset += terms.variables(round);
      met = true;
    }
    if (kind == "while" && met) {
      deeds.push_back(next_deed(current_));
    }
    advance(current_, deeds);
  }
  tell([&] { return fmt::format("finds that {} is {}", text(condition), met); });
  place(current_);
}

void Cycle::run_test(Term goal) {
  if (solve(current_, goal)) {
    tell([&] { return fmt::format("finds that {}", text(operand_of(current_))); });
    proceed();
    return;
  }
  const Term trigger = is_literal(goal) ? event("+?", own(inquiry_.evaluated(goal))) : no_term;
  if (trigger == no_term || !has_candidate(trigger)) {
    fail(current_, "test_goal_failed");
    return;
  }
  tell([&] { return fmt::format("posts the test goal {}", text(goal)); });
  advance(current_);
  post(current_, trigger);
}

void Cycle::run_literal(std::string_view kind, Term operand) {
  if (kind.starts_with('+') && is(bare(operand), "$rule", 2)) {
    const Term rule = normalise(terms, bare(operand));
    if (std::ranges::count(mind_.rules, rule) == 0) {
      mind_.rules.insert(mind_.rules.begin(), rule);
    }
    tell([&] { return fmt::format("adds the rule {}", text(rule)); });
    proceed();
  } else if (kind.starts_with('+') && is(operand, "$plan", 5)) {
    add_plan(make(".add_plan", {operand}));
  } else if (name(bare(operand)).starts_with('$')) {
    throw Fault::error(fmt::format("doxa does not support {}{}", kind, text(operand)));
  } else if (!is_literal(operand)) {
    fail(current_, "body_var_not_literal");
  } else if (kind == "action") {
    // The deed keeps the values that its functions had, for resume() to bind.
    advance(current_, {make("$deed", {make(kind), operand, part(next_deed(current_), 2)})});
    move_.action = normalise(terms, bare(operand));
    mind_.running.push_back(current_);
  } else if (kind == "!" || kind == "!!") {
    tell([&] { return fmt::format("posts the goal {}", text(operand)); });
    advance(current_);
    post(kind == "!" ? current_ : Intention(), event("+!", own(operand)));
    if (kind == "!!") {
      place(current_);
    }
  } else {
    change_beliefs(kind, own(operand));
  }
}

/// The plan for the event runs on top of the intention, except after ++ and --.
void Cycle::change_beliefs(std::string_view kind, Term literal) {
  advance(current_);
  if (kind == "-+") {
    const bool negated = terms.is(bare(literal), known::negated, 1);
    const Term core = negated ? part(bare(literal), 0) : bare(literal);
    std::vector<Term> blanks = parts(core);
    for (std::size_t i = 0; i < blanks.size(); ++i) {
      blanks[i] = terms.variable(terms.variables(current_.frames) + static_cast<Word>(i));
    }
    const Term any = terms.make(terms.name(core), blanks);
    Intention unchanged = current_;
    const Term old = take_belief(
        unchanged,
        with_annotations(negated ? terms.make(known::negated, {any}) : any, annotations(literal)));
    if (old != no_term) {
      post({}, event("-", old));
    }
  }
  const bool removes = kind == "-" || kind == "--";
  const Term changed =
      removes ? take_belief(current_, literal) : mind_.add_belief(*this, literal, kind == "+>");
  if (!removes || changed == no_term) {
    tell([&] {
      return fmt::format("{} {}", removes ? "has no belief" : "now believes", text(bare(literal)));
    });
  }
  if (changed != no_term && kind != "++" && kind != "--") {
    post(current_, event(removes ? "-" : "+", shift(changed, terms.variables(current_.frames))));
    return;
  }
  if (changed != no_term) {
    post({}, event(removes ? "-" : "+", changed));
  }
  place(current_);
}

/// Removes the first belief that fits, and binds the intention. Returns what went, or no_term.
Term Cycle::take_belief(Intention& intention, Term pattern) {
  for (const Term belief : mind_.beliefs) {
    if (compare_predicates(belief, pattern) != 0) {
      continue;
    }
    if (const std::optional<Term> instance = specialise(terms, pattern, pattern, belief)) {
      intention.bind(terms, pattern, belief);
      const Term gone = with_annotations(belief, annotations(*instance));
      mind_.remove_belief(*this, gone);
      tell([&] { return fmt::format("no longer believes {}", text(bare(gone))); });
      return gone;
    }
  }
  return no_term;
}

Term Cycle::own(Term literal) const {
  return has_annotation(literal, "source") ? annotate(literal, {})
                                           : annotate(literal, {make("source", {make("self")})});
}

}  // namespace doxa::bdi::agentspeak
