#include "doxa/lang/labs/predicates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/labs/evaluator.hpp"

namespace doxa::labs {
namespace {

Formula can_go_on() {
  return unary(Op::EX, Formula::constant(true));
}

/// For a formula that excuses runs that stop in so many words.
void count_stops(Property& property, const Formula& without_excuse) {
  property.strict_readings.push_back({without_excuse, {Vacuity::Kind::SomeRunsStop}});
}

/// The predicate as it would be written inside a formula.
std::string atom_text(const Term& predicate) {
  const std::string text = spelling(predicate.location);
  const bool is_plain =
      predicate.kind == Term::Kind::Compare || predicate.kind == Term::Kind::Truth;
  return is_plain ? text : fmt::format("({})", text);
}

/// The outermost of the predicate's quantifiers that ranges over no agent, and so settles it.
const Term* empty_quantifier(const Program& program, const Term& predicate) {
  for (const Term* term = &predicate;
       term->kind == Term::Kind::ForAll || term->kind == Term::Kind::Exists;
       term = &term->operands.front()) {
    if (program.find_species(term->name)->count == 0) {
      return term;
    }
  }
  return nullptr;
}

/// No state that is reached before `goal` has lost every way to `way_out`.
Formula never_trapped(const Formula& goal, const Formula& way_out) {
  const Formula can_leave = binary(Op::EU, negation(goal), way_out);
  return negation(binary(Op::EU, negation(goal), negation(can_leave)));
}

}  // namespace

Predicates::Predicates(const Storage& storage, const Options& options)
    : storage_(storage), options_(options) {
  System& system = storage.system();
  std::vector<Expr> initial = storage.initial_conditions();
  for (const Assumption& assumption : storage.program().assumptions) {
    assume(assumption.predicate, initial);
  }
  std::vector<Expr> faults;
  std::ranges::transform(start_hazards_, std::back_inserter(faults), &GuardedHazard::condition);
  if (!faults.empty()) {
    bad_start_ = system.read(
        system.add_variable({.name = "(bad start)", .range = {0, 1}, .is_hidden = true}));
    initial.push_back(
        system.expressions.equal(bad_start_, system.expressions.any(std::move(faults))));
  }
  system.initial = system.expressions.all(std::move(initial));
}

/// A state in which the assumption goes wrong is kept, so that the fault is reported.
void Predicates::assume(const Term& predicate, std::vector<Expr>& initial) {
  Expressions& graph = storage_.graph();
  NextState next_state(storage_);
  Evaluator evaluator(storage_, next_state);
  const Expr holds = evaluator.defined_and_true(predicate);
  initial.push_back(graph.any({holds, graph.negate(evaluator.passes())}));
  std::ranges::move(evaluator.hazards(), std::back_inserter(start_hazards_));
}

void Predicates::add_start_hazards() {
  for (GuardedHazard& hazard : start_hazards_) {
    hazard.condition = storage_.graph().all({bad_start_, hazard.condition});
  }
  if (!start_hazards_.empty()) {
    storage_.system().transitions.push_back({.guard = Expressions::no, .hazards = start_hazards_});
  }
}

SystemAtom Predicates::compile(const Term& predicate) {
  Expressions& graph = storage_.graph();
  NextState next_state(storage_);
  Evaluator evaluator(storage_, next_state);
  const Expr holds = evaluator.known_true(predicate);
  return {holds, graph.any({bad_start_, graph.negate(evaluator.passes())})};
}

Formula Predicates::add_atom(SystemAtom atom, std::string text) {
  std::vector<SystemAtom>& atoms = storage_.system().atoms;
  for (AtomId id = 0; id < atoms.size(); ++id) {
    if (atoms[id].value == atom.value && atoms[id].fault == atom.fault &&
        !absent_types_.contains(id)) {
      return Formula::atom(id, std::move(text));
    }
  }
  atoms.push_back(atom);
  return Formula::atom(static_cast<AtomId>(atoms.size() - 1), std::move(text));
}

Formula Predicates::about_nobody(const Term& quantifier) {
  std::vector<SystemAtom>& atoms = storage_.system().atoms;
  const auto id = static_cast<AtomId>(atoms.size());
  atoms.push_back({Expressions::no, bad_start_});
  absent_types_.emplace(id, quantifier.name);
  const Formula somebody = Formula::atom(id, fmt::format("(exists {} a, true)", quantifier.name));
  return quantifier.kind == Term::Kind::Exists ? somebody : negation(somebody);
}

std::optional<std::string> Predicates::hint_if_impossible(AtomId atom) const {
  const auto type = absent_types_.find(atom);
  if (type == absent_types_.end()) {
    return std::nullopt;
  }
  return fmt::format("no {} is spawned", type->second);
}

Formula Predicates::atom(const Term& predicate) {
  if (const Term* quantifier = empty_quantifier(storage_.program(), predicate)) {
    return about_nobody(*quantifier);
  }
  return add_atom(compile(predicate), atom_text(predicate));
}

Formula Predicates::atom_when(Expr condition, const std::string& when, const Term& predicate) {
  const Term* quantifier = empty_quantifier(storage_.program(), predicate);
  if (quantifier != nullptr && quantifier->kind == Term::Kind::ForAll) {
    return about_nobody(*quantifier);
  }
  Expressions& graph = storage_.graph();
  const SystemAtom plain = compile(predicate);
  return add_atom(
      {graph.any({graph.negate(condition), plain.value}), graph.all({condition, plain.fault})},
      fmt::format("({} -> {})", when, atom_text(predicate)));
}

Expr Predicates::steps_at_most(Value count) {
  Expressions& graph = storage_.graph();
  return graph.at_most(storage_.system().read(*storage_.steps()), graph.constant(count));
}

Formula Predicates::bounded_atom(const Term& predicate) {
  if (!options_.bounds_claims_alone()) {
    return atom(predicate);
  }
  return atom_when(steps_at_most(*options_.steps), fmt::format("steps <= {}", *options_.steps),
                   predicate);
}

Property Predicates::property(const Claim& claim, Diagnostics& diagnostics) {
  Property property{.name = std::string(claim.name.text),
                    .text = spelling(claim.location),
                    .location = claim.name.location};
  if (claim.modality == Modality::Always) {
    property.formula = unary(Op::AG, bounded_atom(claim.predicate));
  } else if (claim.modality == Modality::Finally && options_.steps) {
    make_last_state(claim, property);
  } else if (claim.modality == Modality::Finally || claim.modality == Modality::Eventually) {
    make_eventually(claim, property);
  } else if (claim.scope.empty()) {
    make_fairly(claim, property);
  } else {
    make_between(claim, property);
  }
  if (options_.bounds_only_finally && claim.modality != Modality::Finally) {
    return property;
  }
  if (options_.steps && has_bounded_form(claim.modality)) {
    if (options_.outlives_bound) {
      property.scopes.push_back({Scope::Kind::Steps, std::to_string(*options_.steps)});
    }
    property.text +=
        fmt::format(" ({} {} step{})", claim.modality == Modality::Finally ? "after" : "within",
                    *options_.steps, *options_.steps == 1 ? "" : "s");
  } else if (options_.steps) {
    diagnostics.note(
        Diag::Ignored, claim.name.location,
        fmt::format("'{}' has no bounded form, so --steps does not apply to it", claim.name.text));
  }
  return property;
}

void Predicates::make_eventually(const Claim& claim, Property& property) {
  const Formula goal = bounded_atom(claim.predicate);
  if (!options_.bounds_claims_alone()) {
    property.formula = unary(Op::AF, goal);
    return;
  }
  const Formula early =
      add_atom({steps_at_most(*options_.steps - 1)}, fmt::format("steps < {}", *options_.steps));
  const auto never_misses_until = [&](const Formula& end) {
    return negation(binary(Op::EU, negation(goal), conjunction({negation(goal), end})));
  };
  property.formula = never_misses_until(negation(early));
  count_stops(property, never_misses_until(negation(can_go_on())));
}

void Predicates::make_last_state(const Claim& claim, Property& property) {
  Expressions& graph = storage_.graph();
  const Value bound = *options_.steps;
  const Expr is_last =
      graph.equal(storage_.system().read(*storage_.steps()), graph.constant(bound));
  property.formula =
      unary(Op::AG, atom_when(is_last, fmt::format("steps = {}", bound), claim.predicate));
  const Formula early =
      atom_when(steps_at_most(bound - 1), fmt::format("steps < {}", bound), claim.predicate);
  count_stops(property, unary(Op::AG, disjunction({can_go_on(), early})));
}

void Predicates::make_fairly(const Claim& claim, Property& property) {
  const Formula goal = atom(claim.predicate);
  const Formula goal_or_stop = disjunction({goal, negation(can_go_on())});
  if (claim.modality == Modality::Fairly) {
    property.formula = never_trapped(goal, goal_or_stop);
    count_stops(property, never_trapped(goal, goal));
  } else {
    property.formula = unary(Op::AG, unary(Op::EF, goal_or_stop));
    count_stops(property, unary(Op::AG, unary(Op::EF, goal)));
  }
}

/// While a scope is open no other opens, so one opens at the first chance after the start, and at
/// the first chance after each state that closes.
void Predicates::make_between(const Claim& claim, Property& property) {
  const Formula opens = atom(claim.scope[0]);
  property.triggers.push_back(opens);
  Formula closes = atom(claim.scope[1]);
  if (options_.bounds_claims_alone()) {
    const Value bound = *options_.steps;
    closes =
        conjunction({add_atom({steps_at_most(bound)}, fmt::format("steps <= {}", bound)), closes});
  }
  const Formula inside = negation(closes);
  const Formula misses = conjunction({inside, negation(atom(claim.predicate))});
  const Formula fails =
      claim.modality == Modality::ThereIs
          ? binary(Op::EU, misses, closes)
          : binary(Op::EU, inside, conjunction({misses, binary(Op::EU, inside, closes)}));
  if (claim.modality == Modality::Throughout) {
    // A scope that opens inside another is a part of it, so it need not be told apart.
    property.formula = unary(Op::AG, negation(conjunction({opens, inside, fails})));
    return;
  }
  const Formula next_fails =
      binary(Op::EU, disjunction({negation(opens), closes}), conjunction({opens, inside, fails}));
  property.formula = conjunction(
      {negation(next_fails), unary(Op::AG, negation(conjunction({closes, next_fails})))});
}

}  // namespace doxa::labs
