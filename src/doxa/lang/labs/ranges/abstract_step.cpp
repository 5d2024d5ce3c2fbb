#include "doxa/lang/labs/ranges/abstract_step.hpp"

#include <algorithm>

namespace doxa::labs {
namespace {

using MaybeFacts = std::optional<AbstractStep::Facts>;

struct Comparison {
  Operator op;
  Operator opposite;  ///< Holds just when `op` does not.
  Operator mirrored;  ///< The same with its sides swapped.
};

const Comparison& comparison_of(Operator op) {
  using enum Operator;
  static constexpr Comparison all[] = {{Equal, NotEqual, Equal}, {NotEqual, Equal, NotEqual},
                                       {Less, AtLeast, Greater}, {AtMost, Greater, AtLeast},
                                       {Greater, AtMost, Less},  {AtLeast, Less, AtMost}};
  return *std::ranges::find(all, op, &Comparison::op);
}

/// Both sides narrow the same facts, so a key that one of them lacks was narrowed only by the
/// other.
MaybeFacts either(MaybeFacts left, const MaybeFacts& right) {
  if (!left || !right) {
    return left ? left : right;
  }
  std::erase_if(*left, [&](const auto& fact) { return !right->contains(fact.first); });
  for (auto& [key, interval] : *left) {
    interval = join(interval, right->at(key));
  }
  return left;
}

bool mentions_undef(const Program& program, const Term& term) {
  const auto is_undef_in = [&](const Species& species) {
    const std::optional<DeclarationId> id = program.find_variable(species, term.name);
    return id && program.declarations[*id].starts_undef();
  };
  const auto mentions = [&](const Term& operand) { return mentions_undef(program, operand); };
  return (term.kind == Term::Kind::Variable && std::ranges::any_of(program.species, is_undef_in)) ||
         std::ranges::any_of(term.operands, mentions);
}

}  // namespace

std::optional<AbstractStep::Facts> AbstractStep::run(const Edge& edge) {
  MaybeFacts facts = Facts{};
  for (const Test& test : edge.tests) {
    if (test.kind != Test::Kind::Fails) {
      exclude_undef(*test.condition, *facts);
      facts = split(*test.condition, *facts).yes;
    } else if (!mentions_undef(context_.program, *test.condition)) {
      facts = split(*test.condition, *facts).no;
    }
    if (!facts) {
      return std::nullopt;
    }
  }
  for (const Statement& statement : edge.process->statements) {
    if (!execute(statement, *facts)) {
      return std::nullopt;
    }
  }
  facts->erase(facts->lower_bound(self_key()), facts->end());
  return facts;
}

std::optional<std::size_t> AbstractStep::key_of(const Term& term) const {
  if (!term.operands.empty()) {
    return std::nullopt;
  }
  switch (term.kind) {
    case Term::Kind::Self:
      return self_key();
    case Term::Kind::Local:
      return local_key(term.value);
    case Term::Kind::Variable:
      return context_.program.find_variable(context_.species, term.name);
    default:
      return std::nullopt;
  }
}

Interval AbstractStep::lookup(std::size_t key, const Facts& facts) const {
  if (const auto known = facts.find(key); known != facts.end()) {
    return known->second;
  }
  return key == self_key() ? Interval::of(context_.species.ids()) : context_.before(key);
}

Interval AbstractStep::read(const Term& variable, const Facts& facts) const {
  const std::optional<DeclarationId> own =
      context_.program.find_variable(context_.species, variable.name);
  Interval result = own ? lookup(*own, facts) : Interval{};
  if (variable.has_owner) {
    for (const Species& species : context_.program.species) {
      if (const auto found = species.variables.find(variable.name);
          found != species.variables.end()) {
        result = join(result, context_.anywhere[found->second]);
      }
    }
  }
  return result;
}

Interval AbstractStep::value(const Term& term, const Facts& facts) {
  switch (term.kind) {
    case Term::Kind::Number:
      return {term.value, term.value};
    case Term::Kind::Self:
      return lookup(self_key(), facts);
    case Term::Kind::Local:
      return lookup(local_key(term.value), facts);
    case Term::Kind::Variable:
      return read(term, facts);
    case Term::Kind::Abs: {
      const Interval operand = value(term.operands[0], facts);
      return apply(term.kind, operand, operand);
    }
    case Term::Kind::Min:
    case Term::Kind::Max:
    case Term::Kind::AnyOf: {
      const Interval left = value(term.operands[0], facts);
      const Interval right = value(term.operands[1], facts);
      note_threshold(left);
      note_threshold(right);
      return apply(term.kind, left, right);
    }
    case Term::Kind::If: {
      const Split cases = split(term.operands[0], facts);
      return join(cases.yes ? value(term.operands[1], *cases.yes) : Interval{},
                  cases.no ? value(term.operands[2], *cases.no) : Interval{});
    }
    case Term::Kind::Arithmetic: {
      Interval result = value(term.operands[0], facts);
      for (std::size_t i = 0; i < term.operators.size(); ++i) {
        const Interval operand = value(term.operands[i + 1], facts);
        if (term.operators[i] == Operator::Modulo) {
          note_threshold(operand);
        }
        result = apply(term.operators[i], result, operand);
      }
      return result;
    }
    case Term::Kind::Count:
      return {0, context_.program.find_species(term.name)->count};
    default:
      // The bodies of quantifiers and of `where` are never entered, so this is a quantifier.
      return {0, 1};
  }
}

AbstractStep::Split AbstractStep::split(const Term& condition, const Facts& facts) {
  if (condition.kind == Term::Kind::Truth) {
    return condition.value != 0 ? Split{.yes = facts} : Split{.no = facts};
  }
  if (condition.kind == Term::Kind::Compare) {
    return split_comparison(condition, facts);
  }
  Split result = split(condition.operands[0], facts);
  if (condition.kind == Term::Kind::Not) {
    std::swap(result.yes, result.no);
  }
  for (std::size_t i = 0; i < condition.operators.size(); ++i) {
    const bool is_and = condition.operators[i] == Operator::And;
    const MaybeFacts& undecided = is_and ? result.yes : result.no;
    const Split next = undecided ? split(condition.operands[i + 1], *undecided) : Split{};
    result = is_and ? Split{next.yes, either(result.no, next.no)}
                    : Split{either(result.yes, next.yes), next.no};
  }
  return result;
}

AbstractStep::Split AbstractStep::split_comparison(const Term& comparison, const Facts& facts) {
  const Interval left = value(comparison.operands[0], facts);
  const Interval right = value(comparison.operands[1], facts);
  note_threshold(left);
  note_threshold(right);
  const auto assuming = [&](Operator op) -> MaybeFacts {
    Facts narrowed = facts;
    if (narrow(comparison.operands[0], satisfying(left, op, right), narrowed) &&
        narrow(comparison.operands[1], satisfying(right, comparison_of(op).mirrored, left),
               narrowed)) {
      return narrowed;
    }
    return std::nullopt;
  };
  return {assuming(comparison.operators[0]),
          assuming(comparison_of(comparison.operators[0]).opposite)};
}

/// Sees through `abs`, and through constants that are added or subtracted. False if the term
/// cannot take an allowed value.
bool AbstractStep::narrow(const Term& term, const Interval& allowed, Facts& facts) const {
  if (allowed.is_empty()) {
    return false;
  }
  if (const std::optional<std::size_t> key = key_of(term)) {
    const Interval narrowed = satisfying(lookup(*key, facts), Operator::Equal, allowed);
    facts[*key] = narrowed;
    return !narrowed.is_empty();
  }
  const Range range = allowed.hull();
  if (term.kind == Term::Kind::Abs) {
    return narrow(term.operands[0], {-range.high, range.high}, facts);
  }
  if (term.kind != Term::Kind::Arithmetic) {
    return true;
  }
  Value shift = 0;
  for (std::size_t i = 0; i < term.operators.size(); ++i) {
    const std::optional<Value> number = constant_value(term.operands[i + 1]);
    if (!number ||
        (term.operators[i] != Operator::Add && term.operators[i] != Operator::Subtract)) {
      return true;
    }
    shift += term.operators[i] == Operator::Add ? *number : -*number;
  }
  return narrow(term.operands[0], {range.low - shift, range.high - shift}, facts);
}

void AbstractStep::exclude_undef(const Term& term, Facts& facts) const {
  const std::optional<std::size_t> key =
      term.kind == Term::Kind::Variable ? key_of(term) : std::nullopt;
  if (key && context_.program.declarations[*key].starts_undef()) {
    Interval defined = lookup(*key, facts);
    defined.has_undef = false;
    facts[*key] = defined;
  }
  for (const Term& operand : term.operands) {
    exclude_undef(operand, facts);
  }
}

bool AbstractStep::execute(const Statement& statement, Facts& facts) {
  std::vector<Interval> values;
  values.reserve(statement.targets.size());
  for (const Term& term : statement.values) {
    values.push_back(meet(value(term, facts), stored_range));
  }
  if (statement.pick) {
    values.push_back({0, Value{context_.program.agent_count()} - 1});
    if (statement.pick->type) {
      values[0] = Interval::of(context_.program.find_species(statement.pick->type->text)->ids());
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Term& target = statement.targets[i];
    const std::size_t key = target.kind == Term::Kind::Local
                                ? local_key(target.value)
                                : *context_.program.find_variable(context_.species, target.name);
    const Interval stored =
        target.operands.empty() ? values[i] : join(lookup(key, facts), values[i]);
    facts[key] = stored;
  }
  return std::ranges::none_of(values, &Interval::is_empty);
}

void AbstractStep::note_threshold(const Interval& compared) {
  if (compared.low == compared.high) {
    context_.thresholds.insert({compared.low - 1, compared.low, compared.low + 1});
  }
}

}  // namespace doxa::labs
