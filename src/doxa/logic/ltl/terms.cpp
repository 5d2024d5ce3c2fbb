#include "doxa/logic/ltl/terms.hpp"

#include <algorithm>
#include <tuple>

namespace doxa::ltl {
namespace {

/// Absorption compares all pairs of operands, so it is left out for wider junctions.
constexpr std::size_t widest_absorption = 64;

/// The left operand that makes U into F, or R into G.
TermId idle_left(Kind kind) {
  return kind == Kind::Until ? Terms::truth : Terms::falsity;
}

/// Whether the term is unchanged by an F (for Until) or a G (for Release) in front.
bool absorbs(const Term& term, Kind kind) {
  return kind == Kind::Until ? term.eventual : term.universal;
}

/// True on a run exactly if it is true on any one of its tails.
bool ignores_prefixes(const Term& term) {
  return term.eventual && term.universal;
}

/// Moves the elements that pass `test` out of `ids`, unless there are fewer than `least`.
template <class Test>
std::vector<TermId> extract_if(std::vector<TermId>& ids, std::size_t least, Test test) {
  std::vector<TermId> taken;
  std::ranges::copy_if(ids, std::back_inserter(taken), test);
  if (taken.size() < least) {
    return {};
  }
  std::erase_if(ids, test);
  return taken;
}

}  // namespace

bool Terms::ByShape::operator()(const Term& left, const Term& right) const {
  return std::tie(left.kind, left.literal, left.operands) <
         std::tie(right.kind, right.literal, right.operands);
}

Terms::Terms(Budget& budget) : budget_(budget) {
  intern({.kind = Kind::True});
  intern({.kind = Kind::False});
}

bool Terms::is_unary(TermId id, Kind kind) const {
  return (*this)[id].kind == kind && (*this)[id].operands[0] == idle_left(kind);
}

bool Terms::is_recurrence(TermId id) const {
  if (!is_unary(id, Kind::Release)) {
    return false;
  }
  const TermId inner = (*this)[id].operands[1];
  return is_unary(inner, Kind::Until) && !(*this)[(*this)[inner].operands[1]].temporal;
}

TermId Terms::intern(Term term) {
  budget_.check();
  term.temporal = term.kind >= Kind::Next;
  term.eventual = term.universal = term.kind != Kind::Literal;
  for (const TermId operand : term.operands) {
    term.temporal |= (*this)[operand].temporal;
    term.eventual &= (*this)[operand].eventual;
    term.universal &= (*this)[operand].universal;
  }
  term.eventual |= term.kind == Kind::Until && term.operands[0] == truth;
  term.universal |= term.kind == Kind::Release && term.operands[0] == falsity;
  const auto [entry, is_new] = ids_.emplace(std::move(term), terms_.size());
  if (is_new) {
    terms_.push_back(&entry->first);
  }
  return entry->second;
}

TermId Terms::add(const Formula& formula, bool positive) {
  auto& converted = converted_[positive ? 1 : 0];
  if (const auto found = converted.find(formula); found != converted.end()) {
    return found->second;
  }
  return converted.emplace(formula, convert(formula, positive)).first->second;
}

TermId Terms::literal(const Formula& proposition, bool positive) {
  if (proposition.op() == Op::True || proposition.op() == Op::False) {
    return (proposition.op() == Op::True) == positive ? truth : falsity;
  }
  const auto [entry, is_new] = proposition_ids_.emplace(proposition, propositions_.size());
  if (is_new) {
    propositions_.push_back(proposition);
  }
  return intern({.kind = Kind::Literal, .literal = 2 * entry->second + (positive ? 0 : 1)});
}

TermId Terms::convert(const Formula& formula, bool positive) {
  const Op op = formula.op();
  if (op == Op::Not) {
    return add(formula.operand(), !positive);
  }
  if (formula.is_state_formula()) {
    return literal(formula, positive);
  }
  if (op == Op::Iff) {
    const Formula& left = formula.operand(0);
    const Formula& right = formula.operand(1);
    return junction(Kind::Or, {junction(Kind::And, {add(left, true), add(right, positive)}),
                               junction(Kind::And, {add(left, false), add(right, !positive)})});
  }
  std::vector<TermId> parts;
  for (const Formula& operand : formula.operands()) {
    parts.push_back(add(operand, op == Op::Implies && parts.empty() ? !positive : positive));
  }
  switch (op) {
    case Op::Next:
      return next(parts[0]);
    case Op::Finally:
    case Op::Globally:
      return unary_temporal((op == Op::Finally) == positive ? Kind::Until : Kind::Release,
                            parts[0]);
    case Op::Until:
    case Op::Release:
      return temporal((op == Op::Until) == positive ? Kind::Until : Kind::Release, parts[0],
                      parts[1]);
    default:
      return junction((op == Op::And) == positive ? Kind::And : Kind::Or, parts);
  }
}

TermId Terms::junction(Kind kind, const std::vector<TermId>& operands) {
  const TermId neutral = kind == Kind::And ? truth : falsity;
  const TermId decisive = kind == Kind::And ? falsity : truth;
  const auto flatten = [&](const std::vector<TermId>& nested) {
    std::vector<TermId> flat;
    for (const TermId id : nested) {
      if (const Term& term = (*this)[id]; term.kind == kind) {
        flat.insert(flat.end(), term.operands.begin(), term.operands.end());
      } else if (id != neutral) {
        flat.push_back(id);
      }
    }
    std::ranges::sort(flat);
    flat.erase(std::unique(flat.begin(), flat.end()), flat.end());
    return flat;
  };
  std::vector<TermId> parts = flatten(operands);
  merge_alike(kind, parts);
  parts = flatten(parts);
  for (const TermId id : parts) {
    const Term& term = (*this)[id];
    const auto opposite = term.kind == Kind::Literal
                              ? ids_.find({.kind = Kind::Literal, .literal = term.literal ^ 1})
                              : ids_.end();
    if (id == decisive ||
        (opposite != ids_.end() && std::ranges::binary_search(parts, opposite->second))) {
      return decisive;
    }
  }
  drop_absorbed(kind, parts);
  if (parts.size() < 2) {
    return parts.empty() ? neutral : parts.front();
  }
  return intern({.kind = kind, .operands = std::move(parts)});
}

// X f | X g = X (f | g) and F f | F g = F (f | g) put off a choice. FG f & FG g = F (G f & G g) and
// GF f | GF g = G (F f | F g) save a product or a choice altogether.
void Terms::merge_alike(Kind kind, std::vector<TermId>& operands) {
  const auto join_last_operands = [&](std::vector<TermId> ids) {
    for (TermId& id : ids) {
      id = (*this)[id].operands.back();
    }
    return junction(kind, ids);
  };
  const auto nexts =
      extract_if(operands, 2, [&](TermId id) { return (*this)[id].kind == Kind::Next; });
  if (!nexts.empty()) {
    operands.push_back(next(join_last_operands(nexts)));
  }
  const auto finals = extract_if(operands, 2, [&](TermId id) {
    return is_unary(id, Kind::Until) &&
           (kind == Kind::Or || (*this)[(*this)[id].operands[1]].universal);
  });
  if (!finals.empty()) {
    operands.push_back(unary_temporal(Kind::Until, join_last_operands(finals)));
  }
  const auto globals = extract_if(operands, 2, [&](TermId id) {
    return kind == Kind::Or && is_unary(id, Kind::Release) &&
           (*this)[(*this)[id].operands[1]].eventual;
  });
  if (!globals.empty()) {
    operands.push_back(unary_temporal(Kind::Release, join_last_operands(globals)));
  }
}

void Terms::drop_absorbed(Kind kind, std::vector<TermId>& operands) {
  if (operands.size() > widest_absorption) {
    return;
  }
  for (std::size_t i = operands.size(); i-- > 0;) {
    const TermId id = operands[i];
    const auto makes_needless = [&](TermId other) {
      return other != id && (kind == Kind::And ? implies(other, id) : implies(id, other));
    };
    if (std::ranges::any_of(operands, makes_needless)) {
      std::erase(operands, id);
    }
  }
}

TermId Terms::next(TermId operand) {
  return ignores_prefixes((*this)[operand]) ? operand
                                            : intern({.kind = Kind::Next, .operands = {operand}});
}

TermId Terms::temporal(Kind kind, TermId left, TermId right) {
  if (left == idle_left(kind)) {
    return unary_temporal(kind, right);
  }
  const Term& goal = (*this)[right];
  if (absorbs(goal, kind) || (kind == Kind::Until ? implies(left, right) : implies(right, left)) ||
      (goal.kind == kind && goal.operands[0] == left)) {
    return right;
  }
  if (goal.kind == Kind::Next && (*this)[left].kind == Kind::Next) {
    return next(temporal(kind, (*this)[left].operands[0], goal.operands[0]));
  }
  return intern({.kind = kind, .operands = {left, right}});
}

TermId Terms::unary_temporal(Kind kind, TermId operand) {
  const Term& term = (*this)[operand];
  if (absorbs(term, kind)) {
    return operand;
  }
  if (term.kind == kind) {
    return unary_temporal(kind, term.operands[1]);
  }
  if (term.kind == Kind::Next) {
    return next(unary_temporal(kind, term.operands[0]));
  }
  if (kind == Kind::Release && term.kind == Kind::And && term.temporal) {
    // Taken apart, G (F f & F g) shows its recurrences.
    std::vector<TermId> parts = term.operands;
    for (TermId& part : parts) {
      part = unary_temporal(kind, part);
    }
    return junction(Kind::And, parts);
  }
  if (term.kind == (kind == Kind::Until ? Kind::And : Kind::Or)) {
    // F (f & GF g) = F f & GF g.
    std::vector<TermId> inside = term.operands;
    auto outside = extract_if(inside, 1, [&](TermId id) { return ignores_prefixes((*this)[id]); });
    if (!outside.empty()) {
      outside.push_back(unary_temporal(kind, junction(term.kind, inside)));
      return junction(term.kind, outside);
    }
  }
  return intern({.kind = kind, .operands = {idle_left(kind), operand}});
}

bool Terms::implies(TermId premise, TermId conclusion) {
  if (premise == conclusion || premise == falsity || conclusion == truth) {
    return true;
  }
  if ((*this)[premise].operands.empty() && (*this)[conclusion].operands.empty()) {
    return false;
  }
  const std::uint64_t key = std::uint64_t{premise} << 32 | conclusion;
  if (const auto found = implications_.find(key); found != implications_.end()) {
    return found->second;
  }
  budget_.check();
  return implications_.emplace(key, derive(premise, conclusion)).first->second;
}

bool Terms::derive(TermId premise, TermId conclusion) {
  const Term& from = (*this)[premise];
  const Term& to = (*this)[conclusion];
  const auto follows = [&](TermId id) { return implies(premise, id); };
  const auto suffices = [&](TermId id) { return implies(id, conclusion); };
  // A run with f U g starts with f or with g, and one that starts with f and g has f R g.
  if (((to.kind == Kind::And || to.kind == Kind::Release) &&
       std::ranges::all_of(to.operands, follows)) ||
      ((from.kind == Kind::Or || from.kind == Kind::Until) &&
       std::ranges::all_of(from.operands, suffices))) {
    return true;
  }
  if ((to.kind == Kind::Or && std::ranges::any_of(to.operands, follows)) ||
      (from.kind == Kind::And && std::ranges::any_of(from.operands, suffices)) ||
      (to.kind == Kind::Until && follows(to.operands[1])) ||
      (from.kind == Kind::Release && suffices(from.operands[1]))) {
    return true;
  }
  return from.kind == to.kind && from.kind >= Kind::Next &&
         std::ranges::equal(from.operands, to.operands,
                            [&](TermId left, TermId right) { return implies(left, right); });
}

}  // namespace doxa::ltl
