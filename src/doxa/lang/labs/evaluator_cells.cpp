// The part of Evaluator that reads and writes cells.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/labs/arithmetic.hpp"
#include "doxa/lang/labs/evaluator.hpp"

namespace doxa::labs {
namespace {

Range common_part(Range left, Range right) {
  return {std::max(left.low, right.low), std::min(left.high, right.high)};
}

}  // namespace

std::vector<Expr> Evaluator::values_of(std::span<const Term> terms) {
  return transformed(terms, [&](const Term& term) { return value(term); });
}

Expr Evaluator::cell_at(const Term& variable, std::span<const Value> dimensions,
                        std::span<const Expr> indices) {
  Expr cell = Expressions::no;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const Expr fits = lies_in(graph_, indices[i], {0, dimensions[i] - 1});
    add_obstacle(graph_.negate(fits), FaultKind::BadIndex, variable, dimensions[i]);
    cell = graph_.add(graph_.multiply(cell, graph_.constant(dimensions[i])), indices[i]);
  }
  return cell;
}

Expr Evaluator::read_cell(const Term& variable, const std::vector<VariableId>& cells, Expr cell) {
  const Range possible = common_part(graph_[cell].range, {0, std::ssize(cells) - 1});
  storage_.spend(std::max<Value>(possible.high - possible.low + 1, 1), variable.location);
  if (possible.low >= possible.high) {
    return possible.low == possible.high ? next_.value(cells[possible.low]) : Expressions::no;
  }
  std::vector<Expr> options;
  for (Value i = possible.low; i <= possible.high; ++i) {
    options.push_back(next_.value(cells[i]));
  }
  return graph_.select(graph_.subtract(cell, graph_.constant(possible.low)), std::move(options));
}

Expr Evaluator::read(const Term& variable) {
  const std::size_t first = obstacles_.size();
  const std::vector<Expr> indices = values_of(variable.indices());
  Operand operand;
  if (const auto shared = program_.shared.find(variable.name); shared != program_.shared.end()) {
    const Declaration& declaration = program_.declarations[shared->second];
    operand.value = read_cell(variable, storage_.cells(shared->second, 0),
                              cell_at(variable, declaration.dimensions, indices));
    operand.unset = declaration.starts_undef() ? storage_.is_undef(operand.value) : Expressions::no;
  } else {
    operand = read_owned(variable, variable.has_owner ? value(*variable.owner()) : self_, indices);
  }
  if (operand.unset != Expressions::no) {
    // A mention that goes wrong is the mention of no cell.
    std::vector<Expr> conditions{operand.unset};
    for (std::size_t i = first; i < obstacles_.size(); ++i) {
      conditions.push_back(graph_.negate(obstacles_[i].holds));
    }
    unset_mentions_.push_back(graph_.all(std::move(conditions)));
  }
  return operand.value;
}

/// Types may declare one name in different ways, so each that the owner can belong to is a case.
Evaluator::Operand Evaluator::read_owned(const Term& variable, Expr owner,
                                         const std::vector<Expr>& indices) {
  std::optional<Operand> result;
  std::vector<Expr> cases;
  for (const Species& species : program_.species) {
    const Range agents = common_part(graph_[owner].range, species.ids());
    if (agents.low > agents.high) {
      continue;
    }
    const auto found = species.variables.find(variable.name);
    if (found == species.variables.end() ||
        program_.declarations[found->second].dimensions.size() != indices.size()) {
      continue;
    }
    const Declaration& declaration = program_.declarations[found->second];
    const Expr belongs = lies_in(graph_, owner, agents);
    const std::size_t first = obstacles_.size();
    const Expr cell = cell_at(variable, declaration.dimensions, indices);
    restrict_obstacles(first, belongs);

    std::vector<Expr> options;
    for (Value agent = agents.low; agent <= agents.high; ++agent) {
      options.push_back(read_cell(variable, storage_.cells(found->second, agent), cell));
    }
    Operand own{
        graph_.select(graph_.subtract(owner, graph_.constant(agents.low)), std::move(options))};
    own.unset = declaration.starts_undef() ? storage_.is_undef(own.value) : Expressions::no;
    result = !result ? own
                     : Operand{graph_.if_then_else(belongs, own.value, result->value),
                               graph_.if_then_else(belongs, own.unset, result->unset)};
    cases.push_back(belongs);
  }
  add_obstacle(graph_.negate(graph_.any(std::move(cases))), FaultKind::BadOwner, variable);
  return result.value_or(Operand{});
}

Expr Evaluator::target_cell(const Term& target) {
  const std::vector<Expr> indices = values_of(target.indices());
  if (target.kind != Term::Kind::Variable) {
    const Value size = std::ssize(slot(target.value));
    return cell_at(target, {&size, 1}, indices);
  }
  const DeclarationId id = *program_.find_variable(*species_, target.name);
  return cell_at(target, program_.declarations[id].dimensions, indices);
}

void Evaluator::execute(const Statement& statement) {
  if (statement.pick) {
    pick(statement.targets[0], *statement.pick);
    return;
  }
  std::vector<Expr> cells =
      transformed(statement.targets, [&](const Term& target) { return target_cell(target); });
  const std::vector<Expr> values = values_of(statement.values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Term& target = statement.targets[i];
    add_obstacle(graph_.negate(lies_in(graph_, values[i], stored_range)), FaultKind::Overflow,
                 target);
    store(target, cells[i], values[i]);
  }
}

void Evaluator::store(const Term& target, Expr cell, Expr value) {
  const auto is_cell = [&](Value position) {
    return graph_.equal(cell, graph_.constant(position));
  };
  if (target.kind == Term::Kind::Local) {
    std::vector<Expr>& local = slot(target.value);
    local.resize(std::max<std::size_t>(local.size(), 1));
    for (Value i = 0; i < std::ssize(local); ++i) {
      local[i] = graph_.if_then_else(is_cell(i), value, local[i]);
    }
    return;
  }
  const DeclarationId id = *program_.find_variable(*species_, target.name);
  const Declaration& declaration = program_.declarations[id];
  writes_.push_back({id, cell, value});
  const bool is_shared = declaration.place == Place::Environment;
  const Range agents = is_shared ? Range{} : graph_[self_].range;
  const Range cells =
      common_part(graph_[cell].range, {0, static_cast<Value>(declaration.cells) - 1});
  for (Value agent = agents.low; agent <= agents.high; ++agent) {
    const Expr is_agent =
        is_shared ? Expressions::yes : graph_.equal(self_, graph_.constant(agent));
    for (Value i = cells.low; i <= cells.high; ++i) {
      storage_.spend(1, target.location);
      const VariableId variable = storage_.cells(id, agent)[i];
      next_.set_value(variable, graph_.if_then_else(graph_.all({is_agent, is_cell(i)}), value,
                                                    next_.value(variable)));
    }
  }
}

void Evaluator::pick(const Term& target, const Pick& pick) {
  const Range candidates = pick.type ? program_.find_species(pick.type->text)->ids()
                                     : Range{0, Value{program_.agent_count()} - 1};
  if (pick.count > candidates.high - candidates.low + 1) {
    require(Expressions::no);
    slot(target.value) = {self_};
    return;
  }
  std::vector<Expr> picked;
  for (Value i = 0; i < pick.count; ++i) {
    storage_.spend(picked.size(), target.location);
    const Expr agent = inputs_->choose(candidates);
    require(graph_.negate(graph_.equal(agent, self_)));
    for (const Expr earlier : picked) {
      require(graph_.negate(graph_.equal(agent, earlier)));
    }
    if (pick.where) {
      parties_ = {self_, agent};
      require(value(*pick.where));
    }
    picked.push_back(agent);
  }
  slot(target.value) = std::move(picked);
}

}  // namespace doxa::labs
