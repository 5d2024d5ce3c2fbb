// Every part of the renamed system is interned bottom-up in a normal form. Equal names then mean
// equal structure, with no appeal to a hash being free of collisions.

#include "doxa/engine/explicit/reduce/automorphism.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/base/vectors.hpp"

namespace doxa::explicit_engine {
namespace {

/// The name of an expression ends with its operator, and any other with one of these.
enum NameKind : Word { Tuple = 100, Collection, Connective };

/// Keeps the flattening of a long chain linear.
constexpr std::size_t widest_flattened = 256;

std::vector<Expr> roots_of(const System& system, const Observed& observed) {
  std::vector<Expr> roots = {system.initial};
  for (const AtomId atom : observed.atoms) {
    roots.push_back(system.atoms[atom].value);
    roots.push_back(system.atoms[atom].fault);
  }
  for (const Transition& transition : system.transitions) {
    append_all(roots, expressions_of(transition));
  }
  return roots;
}

}  // namespace

AutomorphismTest::AutomorphismTest(const System& system, const Observed& observed)
    : system_(system),
      observed_(observed),
      cone_(system.expressions.cone(roots_of(system, observed))),
      name_of_(system.expressions.size()) {
  const Renaming identity = indices_below<VariableId>(system.variables.size());
  original_ = fingerprint(identity);
}

bool AutomorphismTest::preserves_all(const Renaming& renaming) {
  return fingerprint(renaming) == original_;
}

Word AutomorphismTest::name_list(Word kind, std::vector<Word> items) {
  operand_count_ += items.size();
  items.push_back(kind);
  return names_.intern(items);
}

Word AutomorphismTest::name_set(Word kind, std::vector<Word> items) {
  std::ranges::sort(items);
  return name_list(kind, std::move(items));
}

Word AutomorphismTest::name_nested_set(Word kind, const std::vector<Word>& items) {
  std::vector<Word> flat;
  for (const Word item : items) {
    const std::span<const Word> inner = names_[item];
    if (inner.back() == kind && inner.size() <= widest_flattened) {
      flat.insert(flat.end(), inner.begin(), inner.end() - 1);
    } else {
      flat.push_back(item);
    }
  }
  return name_set(kind, std::move(flat));
}

Word AutomorphismTest::name_expression(const ExprNode& node, const Renaming& renaming) {
  const auto kind = static_cast<Word>(node.op);
  std::vector<Word> operands;
  operands.reserve(node.operands.size() + 1);
  for (const Expr operand : node.operands) {
    operands.push_back(name_of_[operand.index]);
  }
  switch (node.op) {
    case ExprOp::Constant:
      return name_list(kind, {static_cast<Word>(node.value), static_cast<Word>(node.value >> 32)});
    case ExprOp::Variable:
      return name_list(kind, {renaming[node.value]});
    case ExprOp::And:
    case ExprOp::Or:
    case ExprOp::Add:
    case ExprOp::Multiply:
      return name_nested_set(kind, operands);
    case ExprOp::Equal:
      return name_set(kind, std::move(operands));
    default:
      return name_list(kind, std::move(operands));
  }
}

Word AutomorphismTest::name_transition(const Transition& transition, const Renaming& renaming) {
  std::vector<Word> blocks;
  for (const Block& block : transition.blocks) {
    std::vector<Word> commands;
    for (const Command& command : block.commands) {
      std::vector<Word> stores;
      stores.reserve(command.assignments.size());
      for (const auto& [variable, value] : command.assignments) {
        stores.push_back(name_list(Tuple, {renaming[variable], name_of_[value.index]}));
      }
      const Word guard = name_of_[command.guard.index];
      commands.push_back(name_list(Tuple, {guard, name_set(Collection, std::move(stores))}));
    }
    blocks.push_back(name_set(Collection, std::move(commands)));
  }
  std::vector<Word> hazards = transformed(transition.hazards, [&](const GuardedHazard& each) {
    return name_list(Tuple, {name_of_[each.condition.index], static_cast<Word>(each.hazard.kind)});
  });
  return name_list(Tuple,
                   {name_of_[transition.guard.index], name_set(Collection, std::move(blocks)),
                    name_set(Collection, std::move(hazards))});
}

Word AutomorphismTest::name_condition(const Formula& condition) {
  if (condition.op() == Op::Atom) {
    const SystemAtom& atom = system_.atoms[condition.atom_id()];
    return name_list(Tuple, {name_of_[atom.value.index], name_of_[atom.fault.index]});
  }
  std::vector<Word> operands =
      transformed(condition.operands(), [&](const Formula& part) { return name_condition(part); });
  const Word kind = Connective + static_cast<Word>(condition.op());
  const bool unordered = condition.op() == Op::And || condition.op() == Op::Or;
  return unordered ? name_nested_set(kind, operands) : name_list(kind, std::move(operands));
}

Word AutomorphismTest::fingerprint(const Renaming& renaming) {
  operand_count_ = 0;
  for (const Expr expr : cone_) {
    name_of_[expr.index] = name_expression(system_.expressions[expr], renaming);
  }
  std::vector<Word> transitions = transformed(
      system_.transitions, [&](const Transition& each) { return name_transition(each, renaming); });
  std::vector<Word> parts = {name_of_[system_.initial.index],
                             name_set(Collection, std::move(transitions))};
  for (const Formula& condition : observed_.conditions) {
    parts.push_back(name_condition(condition));
  }
  return name_list(Tuple, std::move(parts));
}

}  // namespace doxa::explicit_engine
