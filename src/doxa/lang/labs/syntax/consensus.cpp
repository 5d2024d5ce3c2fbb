#include <algorithm>

#include "doxa/lang/labs/syntax/syntax.hpp"

namespace doxa::labs {
namespace {

/// Whether `right` is `left` with the agent in slot `to` for that in slot `from`, and `left` does
/// not mention the former. A term that chooses a value is no function of its agent.
bool is_renaming(const Term& left, const Term& right, Value from, Value to) {
  if (left.kind != right.kind || left.kind == Term::Kind::AnyOf) {
    return false;
  }
  if (left.kind == Term::Kind::Agent) {
    return left.value != to && right.value == (left.value == from ? to : left.value);
  }
  const auto matches = [&](const Term& first, const Term& second) {
    return is_renaming(first, second, from, to);
  };
  return left.value == right.value && left.name == right.name &&
         left.has_owner == right.has_owner && left.operators == right.operators &&
         std::ranges::equal(left.operands, right.operands, matches);
}

bool is_agreement(const Term& body, Value first, Value second) {
  const auto only = [&](Operator op) {
    return std::ranges::count(body.operators, op) == std::ssize(body.operators);
  };
  if (body.kind == Term::Kind::Logic) {
    const auto agrees = [&](const Term& part) { return is_agreement(part, first, second); };
    return only(Operator::And) && std::ranges::all_of(body.operands, agrees);
  }
  return body.kind == Term::Kind::Compare && only(Operator::Equal) &&
         (is_renaming(body.operands[0], body.operands[1], first, second) ||
          is_renaming(body.operands[0], body.operands[1], second, first));
}

}  // namespace

bool is_consensus(const Term& term) {
  if (term.kind != Term::Kind::ForAll) {
    return false;
  }
  const Term& inner = term.operands[0];
  return inner.kind == Term::Kind::ForAll && inner.name == term.name &&
         is_agreement(inner.operands[0], term.value, inner.value);
}

}  // namespace doxa::labs
