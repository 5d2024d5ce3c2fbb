#include "doxa/lang/labs/storage.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::labs {
namespace {

constexpr std::size_t max_state_cells = 1 << 21;
constexpr std::size_t max_expression_nodes = 12'000'000;
constexpr std::size_t max_work = 100'000'000;
/// With more values than this, a code for `undef` would save one bit at most.
constexpr Value max_coded_values = 128;

/// Collects the mentions of arrays of the environment.
void collect_shared_cells(const Program& program, const Term& term, std::set<const Term*>& found) {
  if (term.kind == Term::Kind::Variable && term.indices().size() == 1 &&
      program.shared.contains(term.name)) {
    found.insert(&term);
  }
  for (const Term& operand : term.operands) {
    collect_shared_cells(program, operand, found);
  }
}

/// Those whose index depends on `id` and on nothing else, in the order of the text.
std::vector<const Term*> cells_chosen_by_id(const Program& program, const Control& control) {
  std::set<const Term*> found;
  for (const Edge& edge : control.edges) {
    for (const Test& test : edge.tests) {
      collect_shared_cells(program, *test.condition, found);
    }
    for (const Statement& statement : edge.process->statements) {
      for (const auto* terms : {&statement.targets, &statement.values}) {
        for (const Term& term : *terms) {
          collect_shared_cells(program, term, found);
        }
      }
    }
  }
  std::erase_if(found,
                [](const Term* term) { return constant_value(term->operands[0]).has_value(); });
  std::vector<const Term*> mentions(found.begin(), found.end());
  std::ranges::sort(mentions, {}, [](const Term* term) { return term->location.offset; });
  return mentions;
}

}  // namespace

Storage::Storage(const Program& program, const Inference& inference, const Options& options,
                 System& system)
    : program_(program),
      inference_(inference),
      system_(system),
      cells_(program.declarations.size()),
      copies_(program.tuples.size(), std::vector<Copy>(program.agent_count())) {
  if (options.steps) {
    steps_ = add_hidden("(steps)", {}, {0, *options.steps + (options.outlives_bound ? 1 : 0)}, 0);
  }
  if (options.round_robin && program.agent_count() > 0) {
    turn_ = add_hidden("(turn)", {}, {0, program.agent_count() - 1}, 0);
  }
  for (const DeclarationId id : program.environment) {
    cells_[id].emplace_back(program.declarations[id].cells);
  }
  const std::vector<std::vector<CellName>> homes = find_homes();
  for (std::size_t home = 0; home < homes.size(); ++home) {
    for (const auto& [id, cell] : homes[home]) {
      cells_[id][0][cell] = add_cell(id, cell, std::nullopt);
    }
    if (home > 0) {
      add_agent(home - 1);
    }
  }
  add_views();
}

/// The cells of the environment that come first, then those that come before each agent.
std::vector<std::vector<Storage::CellName>> Storage::find_homes() const {
  std::vector<std::vector<CellName>> homes(program_.agent_count() + 1);
  std::set<CellName> placed;
  for (std::size_t index = 0; index < program_.species.size(); ++index) {
    const Species& species = program_.species[index];
    for (const Term* mention : cells_chosen_by_id(program_, inference_.controls[index])) {
      const DeclarationId id = program_.shared.at(mention->name);
      for (AgentId agent = species.first; agent < species.end(); ++agent) {
        const Value cell = constant_value(mention->operands[0], agent).value_or(-1);
        if (cell >= 0 && cell < std::ssize(cells_[id][0]) && placed.emplace(id, cell).second) {
          homes[agent + 1].emplace_back(id, cell);
        }
      }
    }
  }
  for (const DeclarationId id : program_.environment) {
    for (std::size_t cell = 0; cell < program_.declarations[id].cells; ++cell) {
      if (!placed.contains({id, cell})) {
        homes[0].emplace_back(id, cell);
      }
    }
  }
  return homes;
}

void Storage::add_agent(AgentId agent) {
  const std::size_t index = program_.species_by_agent[agent];
  const Species& species = program_.species[index];
  const auto points = static_cast<Value>(inference_.controls[index].points);
  controls_.push_back(add_hidden("(control)", agent, {0, points - 1}, 0));
  for (const DeclarationId id : species.own) {
    const bool is_attribute = program_.declarations[id].place == Place::Attribute;
    cells_[id].resize(is_attribute ? species.count : program_.agent_count());
    for (std::size_t cell = 0; cell < program_.declarations[id].cells; ++cell) {
      cells_[id][row_of(id, agent)].push_back(add_cell(id, cell, agent));
    }
  }
  for (const TupleId tuple : species.tuples) {
    const std::vector<AgentId>& members = program_.members_of(tuple);
    const Value rank = std::ranges::lower_bound(members, agent) - members.begin();
    const bool moves = inference_.has_traffic[tuple];
    const bool asks = inference_.queried[index].contains(tuple);
    const std::string_view name =
        program_.declarations[program_.tuples[tuple].variables[0]].name.text;
    Copy& copy = copies_[tuple][agent];
    copy.put = add_hidden(fmt::format("put({})", name), agent, {0, moves ? 1 : 0}, 0);
    copy.qry = add_hidden(fmt::format("qry({})", name), agent, {0, asks ? 1 : 0}, 0);
    copy.rank = add_hidden(fmt::format("rank({})", name), agent,
                           moves ? Range{0, std::ssize(members) - 1} : Range{rank, rank}, rank);
  }
}

VariableId Storage::add_cell(DeclarationId id, std::size_t cell, std::optional<AgentId> owner) {
  const Declaration& declaration = program_.declarations[id];
  if (system_.variables.size() > max_state_cells) {
    throw InputError(Diag::Limit, declaration.name.location,
                     fmt::format("the state would have more than {} cells", max_state_cells));
  }
  const InitialValues initial = program_.initial_values(id, owner.value_or(0));
  const bool changes = inference_.is_assigned[id] || (declaration.place == Place::Stigmergy &&
                                                      inference_.has_traffic[declaration.tuple]);
  const Interval values = changes ? inference_.values[id] : Interval::of(initial.range);

  Variable variable{.name = cell_name(declaration, cell), .owner = owner};
  variable.range = values.is_empty() ? Range{} : values.hull();
  if (values.has_undef && values.has_range() && values.low > undef &&
      values.high - values.low < max_coded_values) {
    variable.range.low = values.low - 1;
    variable.value_names = {"undef"};
    for (Value value = values.low; value <= values.high; ++value) {
      variable.value_names.push_back(std::to_string(value));
    }
  }
  const VariableId added = system_.add_variable(std::move(variable));
  constrain(added, initial);
  return added;
}

VariableId Storage::add_hidden(std::string name, std::optional<AgentId> owner, Range range,
                               Value initial) {
  const VariableId added = system_.add_variable(
      {.name = std::move(name), .owner = owner, .range = range, .is_hidden = true});
  initial_.push_back(graph().equal(system_.read(added), graph().constant(initial)));
  return added;
}

void Storage::constrain(VariableId variable, const InitialValues& initial) {
  const Expr code = system_.read(variable);
  const auto code_of = [&](Value value) { return encode(variable, graph().constant(value)); };
  if (initial.is_empty()) {
    initial_.push_back(Expressions::no);
  } else if (initial.range.low == initial.range.high) {
    initial_.push_back(graph().equal(code, code_of(initial.range.low)));
  } else if (initial.listed.empty()) {
    initial_.push_back(graph().at_most(code_of(initial.range.low), code));
    initial_.push_back(graph().at_most(code, code_of(initial.range.high)));
  } else {
    std::vector<Expr> cases;
    cases.reserve(initial.listed.size());
    for (const Value value : initial.listed) {
      cases.push_back(graph().equal(code, code_of(value)));
    }
    initial_.push_back(graph().any(std::move(cases)));
  }
}

/// An agent sees the environment and all that is its own, except ranks: they tell of other copies.
void Storage::add_views() {
  for (AgentId agent = 0; agent < program_.agent_count(); ++agent) {
    const Species& species = program_.species_of(agent);
    std::vector<VariableId> view{control(agent)};
    for (const auto* declarations : {&program_.environment, &species.own}) {
      for (const DeclarationId id : *declarations) {
        spend(cells(id, agent).size(), program_.declarations[id].name.location);
        view.insert(view.end(), cells(id, agent).begin(), cells(id, agent).end());
      }
    }
    for (const TupleId tuple : species.tuples) {
      view.insert(view.end(), {copy(tuple, agent).put, copy(tuple, agent).qry});
    }
    std::ranges::sort(view);
    system_.agents.push_back({program_.agent_name(agent), std::move(view)});
  }
}

/// An attribute has rows only for the agents of its type.
std::size_t Storage::row_of(DeclarationId declaration, AgentId agent) const {
  const Place place = program_.declarations[declaration].place;
  if (place == Place::Environment) {
    return 0;
  }
  return place == Place::Attribute ? agent - program_.species_of(agent).first : agent;
}

const std::vector<VariableId>& Storage::cells(DeclarationId declaration, AgentId agent) const {
  return cells_[declaration][row_of(declaration, agent)];
}

void Storage::spend(std::size_t work, const Location& where) const {
  work_ += work;
  if (work_ > max_work || graph().size() > max_expression_nodes) {
    throw InputError(Diag::Limit, where, "written out for every agent and cell, this is too large",
                     "use fewer agents, smaller arrays or fewer nested quantifiers");
  }
}

bool Storage::codes_undef(VariableId variable) const {
  return !system_.variables[variable].value_names.empty();
}

Expr Storage::decode(VariableId variable, Expr code) const {
  if (!codes_undef(variable)) {
    return code;
  }
  const Expr unset = graph().equal(code, graph().constant(system_.variables[variable].range.low));
  return graph().if_then_else(unset, graph().constant(undef), code);
}

Value Storage::decode(VariableId variable, Value code) const {
  return codes_undef(variable) && code == system_.variables[variable].range.low ? undef : code;
}

Expr Storage::encode(VariableId variable, Expr value) const {
  if (!codes_undef(variable)) {
    return value;
  }
  return graph().if_then_else(is_undef(value),
                              graph().constant(system_.variables[variable].range.low), value);
}

Expr Storage::is_undef(Expr value) const {
  const Expr marker = graph().constant(undef);
  const ExprNode& node = graph()[value];
  const bool is_decoded = node.op == ExprOp::IfThenElse && node.operands[1] == marker &&
                          !graph()[node.operands[2]].range.contains(undef);
  return is_decoded ? node.operands[0] : graph().equal(value, marker);
}

Expr NextState::value(VariableId variable) const {
  const auto change = changes_.find(variable);
  if (change != changes_.end() && !change->second.is_code) {
    return change->second.expr;
  }
  return storage_->decode(variable, code(variable));
}

Expr NextState::code(VariableId variable) const {
  const auto change = changes_.find(variable);
  if (change == changes_.end()) {
    return storage_->system().read(variable);
  }
  const auto& [expr, is_code] = change->second;
  return is_code ? expr : storage_->encode(variable, expr);
}

std::vector<Assignment> NextState::assignments() const {
  std::vector<Assignment> list;
  for (const auto& [variable, change] : changes_) {
    if (const Expr stored = code(variable); stored != storage_->system().read(variable)) {
      list.push_back({variable, stored});
    }
  }
  return list;
}

}  // namespace doxa::labs
