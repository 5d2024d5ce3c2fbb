// JLS 14.22, for the shape of a lambda and the scope of a pattern's variable. Only a literal counts
// as a constant condition.

#include <algorithm>

#include "doxa/java/compiler/checker.hpp"

namespace doxa::java {
namespace {

bool is_loop(const Node& node) {
  return node.kind >= Syntax::While && node.kind <= Syntax::ForEach;
}

/// `label` is empty for a break or a continue without one.
bool jumps_out(const Node& node, Syntax kind, std::string_view label) {
  if (node.kind == kind) {
    return node.name == label;
  }
  if (node.kind >= Syntax::Literal || node.kind == Syntax::Class ||
      (label.empty() &&
       (is_loop(node) || (kind == Syntax::Break && node.kind == Syntax::Switch)))) {
    return false;
  }
  return std::ranges::any_of(node.parts, [&](const Node* part) {
    return part != nullptr && jumps_out(*part, kind, label);
  });
}

bool switch_can_complete(const Node& node) {
  const std::span cases = std::span(node.parts).subspan(1);
  const auto runs_out = [&](const Node* one) {
    return has_break(*one) ||
           ((one->has(flag::is_arrow) || one == cases.back()) && can_complete(*one->parts.back()));
  };
  return std::ranges::none_of(cases, [](const Node* one) { return one->has(flag::is_default); }) ||
         std::ranges::any_of(cases, runs_out);
}

}  // namespace

bool has_break(const Node& body) {
  return jumps_out(body, Syntax::Break, {});
}

bool can_complete(const Node& statement) {
  const auto is_endless = [&] {
    return statement.parts[0] == nullptr ||
           (statement[0].kind == Syntax::Literal && statement[0].name == "true");
  };
  switch (statement.kind) {
    case Syntax::Break:
    case Syntax::Continue:
    case Syntax::Yield:
    case Syntax::Return:
    case Syntax::Throw:
      return false;
    case Syntax::Block:
    case Syntax::Catch:
    case Syntax::Synchronized:
      return statement.parts.empty() || can_complete(*statement.parts.back());
    case Syntax::If:
      return statement.parts[2] == nullptr || can_complete(statement[1]) ||
             can_complete(statement[2]);
    case Syntax::While:
    case Syntax::For:
      return !is_endless() || has_break(statement[1]);
    case Syntax::Do:
      return has_break(statement[1]) ||
             (!is_endless() &&
              (can_complete(statement[1]) || jumps_out(statement[1], Syntax::Continue, {})));
    case Syntax::Labelled:
      return can_complete(statement[0]) || jumps_out(statement[0], Syntax::Break, statement.name);
    case Syntax::Switch:
      return switch_can_complete(statement);
    case Syntax::Try:
      return (statement.parts[3] == nullptr || can_complete(statement[3])) &&
             (can_complete(statement[1]) ||
              std::ranges::any_of(statement[2].parts,
                                  [](const Node* one) { return can_complete(*one); }));
    default:
      return true;
  }
}

bool has_statement(const Node& node, Syntax kind, bool (*test)(const Node&)) {
  if (node.kind == kind) {
    return test == nullptr || test(node);
  }
  return node.kind < Syntax::Literal && node.kind != Syntax::Class &&
         std::ranges::any_of(
             node.parts,
             [&](const Node* part) { return part != nullptr && has_statement(*part, kind, test); });
}

}  // namespace doxa::java
