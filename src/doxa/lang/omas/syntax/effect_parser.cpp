#include "doxa/lang/omas/syntax/effect_parser.hpp"

#include <fmt/core.h>

#include "doxa/logic/parser.hpp"

namespace doxa::omas {

Location EffectParser::take_formula_text(bool is_condition) {
  const auto at_close = [&] {
    return cursor_.at_end() || cursor_.at(";") ||
           (is_condition && (cursor_.at("{") || cursor_.at("}")));
  };
  if (at_close()) {
    cursor_.fail_expected(is_condition ? "a condition" : "a formula");
  }
  const Location start = cursor_.peek().location;
  while (!at_close()) {
    cursor_.next();
  }
  return start.through(cursor_.previous().location);
}

Formula EffectParser::parse_condition() {
  const Location text = take_formula_text(true);
  Formula condition = parse_formula(text, names_, diagnostics_);
  if (!condition.is_first_order()) {
    throw InputError(text, "a condition speaks only of the present state",
                     "operators of time and knowledge belong in properties");
  }
  return condition;
}

Formula EffectParser::parse_when() {
  return cursor_.accept("when") ? parse_condition() : Formula::constant(true);
}

Block EffectParser::parse_block(bool may_leave) {
  const TokenCursor::Nested nested(cursor_);
  cursor_.expect("{", "to open the effects");
  Block block;
  while (!cursor_.accept("}")) {
    block.push_back(parse_effect(may_leave));
  }
  return block;
}

Effect EffectParser::parse_effect(bool may_leave) {
  if (cursor_.accept("add") || cursor_.accept("remove")) {
    return parse_change(cursor_.previous().is("add") ? Effect::Kind::Add : Effect::Kind::Remove);
  }
  if (cursor_.at("leave") || cursor_.at("forget")) {
    return parse_departure(may_leave);
  }
  if (cursor_.accept("if")) {
    return parse_if(may_leave);
  }
  if (cursor_.at("for") || cursor_.at("choose") || cursor_.at("on")) {
    return parse_binding(may_leave);
  }
  Effect effect{.kind = Effect::Kind::Either};
  if (cursor_.accept("maybe")) {
    effect.blocks.emplace_back();
    effect.blocks.push_back(parse_block(may_leave));
    return effect;
  }
  if (!cursor_.accept("either")) {
    cursor_.fail_expected(
        "an effect or '}'",
        "the effects are add, remove, leave, forget, if, maybe, either, for, choose and on");
  }
  effect.blocks.push_back(parse_block(may_leave));
  cursor_.expect("or", "after the first block of 'either'");
  do {
    effect.blocks.push_back(parse_block(may_leave));
  } while (cursor_.accept("or"));
  return effect;
}

Effect EffectParser::parse_change(Effect::Kind kind) {
  const Token& name = cursor_.peek();
  Atom atom =
      names_.parse_tuple(cursor_, kind == Effect::Kind::Add ? Names::Use::Add : Names::Use::Test);
  if (atom.subject == active_relation ||
      specification_.relations[atom.subject].kind != Relation::Kind::Fact) {
    throw InputError(
        Diag::Type, name.location,
        fmt::format("'{}' is not declared with 'fact', so it cannot be added or removed",
                    name.text));
  }
  cursor_.expect(";", "after the effect");
  return {.kind = kind, .atom = std::move(atom)};
}

Effect EffectParser::parse_departure(bool may_leave) {
  const Token& word = cursor_.next();
  const Term self{Term::Kind::Variable, 0};
  const Term who = word.is("leave") ? self : names_.parse_term(cursor_).first;
  const bool has_self = names_.place() != Names::Place::Start;
  if (!may_leave && (word.is("leave") || (has_self && who == self))) {
    throw InputError(word.location, "only an action or a rule can make its own agent leave");
  }
  cursor_.expect(";", "after the effect");
  return {.kind = word.is("leave") ? Effect::Kind::Leave : Effect::Kind::Forget,
          .atom = {.terms = {who}}};
}

Effect EffectParser::parse_if(bool may_leave) {
  Effect effect{.kind = Effect::Kind::If, .condition = parse_condition()};
  effect.blocks.push_back(parse_block(may_leave));
  Block& otherwise = effect.blocks.emplace_back();
  if (!cursor_.accept("else")) {
    return effect;
  }
  if (cursor_.accept("if")) {
    const TokenCursor::Nested nested(cursor_);
    otherwise.push_back(parse_if(may_leave));
  } else {
    otherwise = parse_block(may_leave);
  }
  return effect;
}

Effect EffectParser::parse_binding(bool may_leave) {
  const Token& word = cursor_.next();
  const std::size_t outer = names_.scope_size();
  Effect effect;
  if (word.is("on")) {
    const Token& name = cursor_.peek();
    effect = {.kind = Effect::Kind::On, .atom = names_.parse_tuple(cursor_, Names::Use::Pattern)};
    if (specification_.relations[effect.atom.subject].kind != Relation::Kind::Action) {
      throw InputError(Diag::Type, name.location,
                       fmt::format("'on' needs an action, and '{}' is none", name.text),
                       "go through facts with 'for x when ...'");
    }
    if (names_.place() != Names::Place::Effect) {
      throw InputError(word.location, "nobody acts before the first step");
    }
    for (std::size_t slot = outer; slot < names_.scope_size(); ++slot) {
      effect.variables.push_back({static_cast<unsigned>(slot)});
    }
  } else {
    effect.kind = word.is("for") ? Effect::Kind::For : Effect::Kind::Choose;
    effect.variables = names_.parse_variables(cursor_, word.is("choose"));
  }
  effect.condition = parse_when();
  effect.blocks.push_back(parse_block(may_leave));
  names_.shrink_scope(outer);
  return effect;
}

}  // namespace doxa::omas
