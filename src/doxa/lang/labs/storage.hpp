#pragma once

#include <map>

#include "doxa/lang/labs/options.hpp"
#include "doxa/lang/labs/ranges/inference.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::labs {

/// The variables of a System that hold the state of a program. They are made agent by agent, and a
/// cell of the environment that belongs to one agent by its id comes next to that agent.
///
/// A variable holds a *code*. That is the value itself, except that `undef` may be coded as the
/// number just below the others.
class Storage {
 public:
  /// What an agent keeps of a tuple besides its values.
  struct Copy {
    VariableId rank = 0;
    VariableId put = 0;
    VariableId qry = 0;
  };

  /// Adds the agents and the state variables to `system`.
  Storage(const Program& program, const Inference& inference, const Options& options,
          System& system);

  const Program& program() const { return program_; }
  System& system() const { return system_; }
  Expressions& graph() const { return system_.expressions; }

  /// `agent` is ignored for the environment.
  const std::vector<VariableId>& cells(DeclarationId declaration, AgentId agent) const;
  const Copy& copy(TupleId tuple, AgentId agent) const { return copies_[tuple][agent]; }
  VariableId control(AgentId agent) const { return controls_[agent]; }
  std::optional<VariableId> turn() const { return turn_; }
  std::optional<VariableId> steps() const { return steps_; }

  /// What initial states must satisfy, apart from the assumptions.
  const std::vector<Expr>& initial_conditions() const { return initial_; }

  Expr decode(VariableId variable, Expr code) const;
  Expr encode(VariableId variable, Expr value) const;
  Value decode(VariableId variable, Value code) const;
  Expr is_undef(Expr value) const;

  /// Counts the cells and agents that terms are written out for. Throws InputError, placed at
  /// `where`, before the system outgrows any memory.
  void spend(std::size_t work, const Location& where) const;

 private:
  using CellName = std::pair<DeclarationId, std::size_t>;

  std::vector<std::vector<CellName>> find_homes() const;
  std::size_t row_of(DeclarationId declaration, AgentId agent) const;
  void add_agent(AgentId agent);
  VariableId add_cell(DeclarationId declaration, std::size_t cell, std::optional<AgentId> owner);
  VariableId add_hidden(std::string name, std::optional<AgentId> owner, Range range, Value initial);
  void constrain(VariableId variable, const InitialValues& initial);
  void add_views();
  bool codes_undef(VariableId variable) const;

  const Program& program_;
  const Inference& inference_;
  System& system_;
  std::vector<std::vector<std::vector<VariableId>>> cells_;  ///< By declaration, then row_of().
  std::vector<std::vector<Copy>> copies_;
  std::vector<VariableId> controls_;
  std::optional<VariableId> turn_;
  std::optional<VariableId> steps_;
  std::vector<Expr> initial_;
  mutable std::size_t work_ = 0;
};

/// The state as a step has changed it so far, in terms of the state before.
class NextState {
 public:
  explicit NextState(const Storage& storage) : storage_(&storage) {}

  Expr value(VariableId variable) const;
  Expr code(VariableId variable) const;
  /// Until the step ends, the value need not fit the variable.
  void set_value(VariableId variable, Expr value) { changes_[variable] = {value, false}; }
  void set_code(VariableId variable, Expr code) { changes_[variable] = {code, true}; }

  std::vector<Assignment> assignments() const;

 private:
  struct Change {
    Expr expr;
    bool is_code = false;
  };

  const Storage* storage_;
  std::map<VariableId, Change> changes_;
};

}  // namespace doxa::labs
