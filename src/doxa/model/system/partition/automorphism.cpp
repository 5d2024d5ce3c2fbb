// Every part of the renamed system is interned bottom-up in a normal form. Equal names then mean
// equal structure, with no appeal to a hash being free of collisions.

#include "doxa/model/system/partition/automorphism.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::partition {
namespace {

/// The name of an expression ends with its operator, and any other with one of these.
enum NameKind : Word { Tuple = 100, Collection };

/// Keeps the flattening of a long chain linear.
constexpr std::size_t widest_flattened = 256;

std::vector<Expr> roots_of(const System& system) {
  std::vector<Expr> roots = {system.initial};
  for (const Transition& transition : system.transitions) {
    append_all(roots, expressions_of(transition));
  }
  return roots;
}

}  // namespace

AutomorphismTest::AutomorphismTest(const System& system)
    : system_(system), name_of_(system.expressions.size()) {}

bool AutomorphismTest::preserves_system(const Renaming& renaming) {
  if (cone_.empty()) {
    cone_ = system_.expressions.cone(roots_of(system_));
    original_ = fingerprint(indices_below<VariableId>(system_.variables.size()));
  }
  return fingerprint(renaming) == original_;
}

std::vector<Word> AutomorphismTest::name_atoms(std::span<const AtomId> atoms,
                                               const Renaming& renaming) {
  std::vector<Expr> roots;
  for (const AtomId atom : atoms) {
    append_all(roots, {system_.atoms[atom].value, system_.atoms[atom].fault});
  }
  name_all(system_.expressions.cone(roots), renaming);
  return transformed(atoms, [&](AtomId id) {
    const SystemAtom& atom = system_.atoms[id];
    return name_list(Tuple, {name_of_[atom.value.index], name_of_[atom.fault.index]});
  });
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

void AutomorphismTest::name_all(const std::vector<Expr>& cone, const Renaming& renaming) {
  for (const Expr expr : cone) {
    name_of_[expr.index] = name_expression(system_.expressions[expr], renaming);
  }
}

Word AutomorphismTest::fingerprint(const Renaming& renaming) {
  operand_count_ = 0;
  name_all(cone_, renaming);
  std::vector<Word> transitions = transformed(
      system_.transitions, [&](const Transition& each) { return name_transition(each, renaming); });
  return name_list(Tuple,
                   {name_of_[system_.initial.index], name_set(Collection, std::move(transitions))});
}

}  // namespace doxa::partition
