// A packed state is (beliefs, (conjunctions), modules, senses), which is the form in saved results
// of every schema. A fifth part holds the rest, unless that is as these four suggest.

#include "doxa/lang/bdi/goal/mental_state.hpp"

#include <algorithm>

namespace doxa::bdi::goal {
namespace {

constexpr std::size_t short_size = 4;
constexpr std::size_t phases = 4;

/// Thrown on a term that is no state.
struct Misshapen {};

std::span<const Term> parts_of(const Terms& terms, Term tuple,
                               std::optional<std::size_t> count = std::nullopt) {
  if (terms.name(tuple) != known::tuple || (count && terms.arguments(tuple).size() != *count)) {
    throw Misshapen();
  }
  return terms.arguments(tuple);
}

std::size_t position_below(const Terms& terms, Term term, std::size_t count) {
  if (!terms.is_number(term) ||
      !(terms.value(term) >= 0 && terms.value(term) < static_cast<double>(count))) {
    throw Misshapen();
  }
  return position_of(terms, term);
}

Term module_entry(Terms& terms, bool is_open, std::size_t copy, Term rules_left) {
  return terms.tuple({position_term(terms, is_open ? 1 : 0), position_term(terms, copy), rules_left,
                      known::tuple, known::no});
}

Term pack_rest(Terms& terms, const MentalState& state) {
  std::vector<Term> progress;
  for (const auto& [copy, each] : state.progress) {
    if (each != Progress{}) {
      progress.push_back(
          terms.tuple({position_term(terms, copy), each.pending, position_term(terms, each.rule),
                       each.search, each.inherited, Terms::boolean(each.interrupted)}));
    }
  }
  Term intention = known::none;
  if (const std::optional<RuleInstance>& doing = state.intention) {
    intention = terms.tuple({position_term(terms, doing->copy), position_term(terms, doing->rule),
                             position_term(terms, doing->next), doing->values});
  }
  const Mind& mind = state.mind;
  return terms.tuple(
      {terms.tuple({mind.percepts, mind.messages, mind.goals, mind.entered}),
       position_term(terms, static_cast<std::size_t>(state.phase)),
       position_term(terms, state.running), terms.tuple(progress), intention,
       terms.tuple({Terms::boolean(state.pass_is_over), Terms::boolean(state.event_is_entered),
                    Terms::boolean(state.is_in_main), Terms::boolean(state.acted),
                    Terms::boolean(state.drowsy)})});
}

void unpack_progress(const Terms& terms, const Program& program, Term packed, MentalState& state) {
  const std::span<const Term> parts = parts_of(terms, packed, 6);
  const std::size_t copy = position_below(terms, parts[0], program.copies.size());
  for (const Term position : terms.elements(parts[1])) {
    position_below(terms, position, program.copies[copy].rules.size());
  }
  for (const Term group : terms.elements(parts[3])) {
    for (const Term alternative : terms.elements(group)) {
      parts_of(terms, alternative, 2);
    }
  }
  for (const Term binding : parts_of(terms, parts[4])) {
    parts_of(terms, binding, 2);
  }
  state.progress[copy] = {parts[1], position_below(terms, parts[2], program.rules.size()), parts[3],
                          parts[4], parts[5] == known::yes};
}

RuleInstance unpack_intention(const Terms& terms, const Program& program, Term packed) {
  const std::span<const Term> parts = parts_of(terms, packed, 4);
  const std::size_t copy = position_below(terms, parts[0], program.copies.size());
  const std::size_t rule = position_below(terms, parts[1], program.rules.size());
  parts_of(terms, parts[3], program.rules[rule].names.size());
  if (!contains(program.copies[copy].rules, rule)) {
    throw Misshapen();
  }
  return {copy, rule, position_below(terms, parts[2], program.rules[rule].actions.size()),
          parts[3]};
}

void unpack_rest(const Terms& terms, const Program& program, Term packed, MentalState& state) {
  const std::span<const Term> parts = parts_of(terms, packed, 6);
  const std::span<const Term> sets = parts_of(terms, parts[0], 4);
  for (const Term set : sets) {
    parts_of(terms, set);
  }
  for (const Term index : terms.arguments(sets[3])) {
    position_below(terms, index, program.modules.size());
  }
  state.mind = {state.mind.beliefs, sets[0], sets[1], state.mind.conjunctions, sets[2], sets[3]};
  state.phase = static_cast<Phase>(position_below(terms, parts[1], phases));
  state.running = position_below(terms, parts[2], program.copies.size());
  for (const Term each : parts_of(terms, parts[3])) {
    unpack_progress(terms, program, each, state);
  }
  if (parts[4] != known::none) {
    state.intention = unpack_intention(terms, program, parts[4]);
  }
  const std::span<const Term> flags = parts_of(terms, parts[5], 5);
  state.pass_is_over = flags[0] == known::yes;
  state.event_is_entered = flags[1] == known::yes;
  state.is_in_main = flags[2] == known::yes;
  state.acted = flags[3] == known::yes;
  state.drowsy = flags[4] == known::yes;
}

/// Completes a state as that of an agent whose main module does one action in each round.
void suggest_rest(Terms& terms, bool senses, MentalState& state) {
  std::vector<Term> literals;
  for (const Term conjunction : terms.arguments(state.mind.conjunctions)) {
    append_all(literals, terms.arguments(conjunction));
  }
  state.mind.goals = make_set(terms, literals);
  state.phase = senses ? Phase::Sensing : Phase::Running;
  state.running = state.open.empty() ? 0 : state.open.back();
  state.pass_is_over = !senses;
  state.is_in_main = state.main_is_entered;
  state.acted = state.main_is_entered;
}

}  // namespace

Term MentalState::pack(Terms& terms, const Program& program) const {
  const bool senses = phase == Phase::Sensing || phase == Phase::Stopped;
  std::vector<Term> modules;
  if (!main_is_entered) {
    modules.push_back(module_entry(terms, false, *program.main, known::nil));
  }
  for (const std::size_t copy : open) {
    const std::size_t rules_left = senses ? program.copies[copy].rules.size() : 0;
    modules.push_back(module_entry(terms, true, copy, positions(terms, rules_left)));
  }
  std::vector<Term> parts = {mind.beliefs, terms.tuple({mind.conjunctions}), terms.tuple(modules),
                             Terms::boolean(senses)};
  MentalState suggested{.mind = {.conjunctions = mind.conjunctions},
                        .open = open,
                        .main_is_entered = main_is_entered};
  suggest_rest(terms, senses, suggested);
  if (const Term rest = pack_rest(terms, *this); rest != pack_rest(terms, suggested)) {
    parts.push_back(rest);
  }
  return terms.tuple(parts);
}

MentalState MentalState::unpack(Terms& terms, const Program& program, Term packed) {
  const bool is_short = terms.arguments(packed).size() == short_size;
  const std::span<const Term> parts = parts_of(terms, packed, short_size + (is_short ? 0 : 1));
  parts_of(terms, parts[0]);
  MentalState state{.mind = {.beliefs = parts[0], .conjunctions = parts_of(terms, parts[1], 1)[0]},
                    .main_is_entered = true};
  parts_of(terms, state.mind.conjunctions);
  for (const Term module : parts_of(terms, parts[2])) {
    const std::span<const Term> entry = parts_of(terms, module, 5);
    if (position_below(terms, entry[0], 2) == 0) {
      state.main_is_entered = false;
    } else {
      state.open.push_back(position_below(terms, entry[1], program.copies.size()));
    }
  }
  if (is_short) {
    suggest_rest(terms, senses(terms, packed), state);
  } else {
    unpack_rest(terms, program, parts.back(), state);
  }
  return state;
}

bool MentalState::is_packed(Terms& terms, const Program& program, Term packed) {
  try {
    return unpack(terms, program, packed).pack(terms, program) == packed;
  } catch (const Misshapen&) {
    return false;
  }
}

Term position_term(Terms& terms, std::size_t position) {
  return terms.number(static_cast<double>(position));
}

std::size_t position_of(const Terms& terms, Term number) {
  return static_cast<std::size_t>(terms.value(number));
}

Term positions(Terms& terms, std::size_t count) {
  Term list = known::nil;
  while (count > 0) {
    list = terms.cons(position_term(terms, --count), list);
  }
  return list;
}

Term instantiate(Terms& terms, Term term, Term values) {
  if (terms.is_settled(term)) {
    return term;
  }
  Bindings bindings(terms);
  const Ref own = bindings.fresh(term);
  const Ref given = bindings.fresh(values);
  for (Word i = 0; i < terms.variables(term) && i < terms.arguments(values).size(); ++i) {
    if (terms.argument(values, i) != known::none) {
      bindings.unify({terms.variable(i), own.base}, bindings.argument(given, i));
    }
  }
  return bindings.resolve(own);
}

}  // namespace doxa::bdi::goal
