// What each action of a rule does.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

std::string change_text(const Terms& terms, Action::Kind kind, Term term) {
  if (kind != Action::Kind::Update) {
    return (kind == Action::Kind::Adopt ? "adopts the goal " : "drops the goal ") +
           text_of(terms, term);
  }
  std::vector<std::string> deleted;
  std::vector<std::string> inserted;
  for (const Term change : terms.arguments(term)) {
    if (terms.is(change, known::negation, 1)) {
      deleted.push_back(text_of(terms, terms.argument(change, 0)));
    } else {
      inserted.push_back(text_of(terms, change));
    }
  }
  if (deleted.empty()) {
    return "inserts " + joined(inserted, ", ");
  }
  return "deletes " + joined(deleted, ", ") +
         (inserted.empty() ? "" : " and inserts " + joined(inserted, ", "));
}

}  // namespace

bool Cycle::perform(MentalState& state) {
  const RuleInstance doing = *state.intention;
  const ActionRule& rule = program_.rules[doing.rule];
  const Action& action = rule.actions[doing.next];
  if (doing.next == 0 && action.kind != Action::Kind::Specified) {
    context_.note_choice(rule.location);
  }
  return blaming(rule, action.location, [&] {
    refuse_capture(terms_, rule.captured);
    if (action.enters_module()) {
      return call(state, doing);
    }
    if (action.kind == Action::Kind::Update || action.kind == Action::Kind::Adopt ||
        action.kind == Action::Kind::Drop) {
      return revise(state, action,
                    instantiate(terms_, terms_.tuple({rule.kept, action.term}), doing.values));
    }
    const Term term = instantiate(terms_, action.term, doing.values);
    if (action.kind == Action::Kind::Specified) {
      return perform_specified(state, action, term);
    }
    if (action.is_message()) {
      return send(state, action, term);
    }
    state.acted = true;
    end_action(state);
    finish(state, {.action = term, .location = action.location});
    return false;
  });
}

void Cycle::end_action(MentalState& state) const {
  if (++state.intention->next == program_.rules[state.intention->rule].actions.size()) {
    end_intention(state);
  }
}

void Cycle::end_intention(MentalState& state) const {
  state.intention.reset();
  if (state.progress[state.running].is_in_pass()) {
    state.acted = false;
  } else {
    state.pass_is_over = true;
  }
}

bool Cycle::call(MentalState& state, const RuleInstance& doing) {
  const ActionRule& rule = program_.rules[doing.rule];
  // A named module gets the values that the later actions mention, and then runs those actions.
  std::vector<Term> passed;
  for (const Action& action : std::span(rule.actions).subspan(doing.next)) {
    append_all(passed,
               variables_in(terms_, action.kind == Action::Kind::Nested ? rule.kept : action.term));
  }
  std::vector<Term> bindings;
  for (const Term variable : passed) {
    const Term value = terms_.argument(doing.values, terms_.index(variable));
    if (value != known::none && !terms_.is_variable(value)) {
      bindings.push_back(
          normalise(terms_, terms_.tuple({rule.names[terms_.index(variable)], value})));
    }
  }
  const std::size_t callee = program_.copies[doing.copy].callees.at({doing.rule, doing.next});
  hand_down(state, callee, bindings);
  end_action(state);
  state.progress[state.running].interrupted =
      state.intention && program_.module_of(state.running).is_built_in();
  return enter(state, callee);
}

bool Cycle::revise(MentalState& state, const Action& action, Term instance) {
  const Mind before = state.mind;
  const Term term = terms_.argument(instance, 1);
  if (action.kind == Action::Kind::Update) {
    state.intention->values =
        normalise(terms_, terms_.argument(reviser_.update(state.mind, instance), 0));
  } else if (action.kind == Action::Kind::Adopt) {
    reviser_.adopt(state.mind, term);
  } else {
    reviser_.drop(state.mind, term);
  }
  end_action(state);
  return goes_on(before, state, context_.narrate ? change_text(terms_, action.kind, term) : "",
                 action.location);
}

std::vector<Term> Cycle::ways_to(const Mind& mind, const Action& action, Term asked) const {
  const Specification& specification = program_.specifications[*action.specification];
  refuse_capture(terms_, specification.captured);
  Bindings bindings(terms_);
  const Ref whole = bindings.fresh(terms_.tuple(
      {terms_.tuple({specification.head, specification.changes}), specification.precondition}));
  // MCAPL goes on with the head as it is written if the call does not fit it.
  unify_until_clash(bindings, bindings.fresh(asked), {specification.head, whole.base});
  const Term fitted = bindings.resolve(whole);
  Queries queries(program_, context_, mind);
  for (const Term side : sides_of(terms_, terms_.argument(fitted, 1))) {
    if (std::vector<Term> ways = queries.solver().all(terms_.argument(fitted, 0), side);
        !ways.empty()) {
      return ways;
    }
  }
  return {};
}

bool Cycle::perform_specified(MentalState& state, const Action& action, Term asked) {
  if (!action.specification) {
    throw Fault::error(fmt::format("MCAPL throws on {}, which init does not specify",
                                   signature_of(terms_, asked)));
  }
  const std::vector<Term> ways = ways_to(state.mind, action, asked);
  if (ways.empty()) {
    end_intention(state);
    return true;
  }
  context_.note_choice(program_.rules[state.intention->rule].location);
  state.acted = true;
  end_action(state);
  for (const Term way : ways) {
    const Term done = normalise(terms_, terms_.argument(way, 0));
    MentalState next = state;
    reviser_.apply_postcondition(next.mind, terms_.argument(way, 1));
    Move move{.action = done, .location = action.location};
    if (program_.specifications[*action.specification].internal) {
      move = told("does " + text_of(terms_, done), action.location);
      move.recorded = done;
    }
    finish(std::move(next), std::move(move));
  }
  return false;
}

}  // namespace doxa::bdi::goal
