#pragma once

#include <functional>
#include <unordered_map>

#include "doxa/lang/labs/syntax/syntax.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa::labs {

/// The agents of one type, whose ids are consecutive, and the names that they can use.
struct Species {
  std::string_view name;
  std::size_t type = 0;  ///< Its place in Specification::types.
  AgentId first = 0;
  AgentId count = 0;
  /// Their attributes, then the variables of their stigmergies.
  std::vector<DeclarationId> own;
  std::vector<TupleId> tuples;
  std::unordered_map<std::string_view, DeclarationId> variables;  ///< `own`, by name.
  std::unordered_map<std::string_view, ProcessId> definitions;    ///< With those of `system`.

  AgentId end() const { return first + count; }
  Range ids() const { return {first, Value{end()} - 1}; }
};

/// The values that a cell may start with: all of `range`, unless some are `listed`.
struct InitialValues {
  Range range;
  std::vector<Value> listed;

  bool is_empty() const { return range.low > range.high; }
};

/// A specification with its agents numbered and its declarations in tables.
struct Program : Specification {
  std::vector<Species> species;  ///< By name, which is also by id.
  std::vector<std::size_t> species_by_agent;
  std::unordered_map<std::string_view, DeclarationId> shared;  ///< The environment, by name.
  std::vector<std::vector<AgentId>> members;                   ///< By stigmergy.

  AgentId agent_count() const { return static_cast<AgentId>(species_by_agent.size()); }
  const Species& species_of(AgentId agent) const { return species[species_by_agent[agent]]; }
  const Species* find_species(std::string_view name) const;
  /// What `name` means to an agent of that species.
  std::optional<DeclarationId> find_variable(const Species& user, std::string_view name) const;
  const std::vector<AgentId>& members_of(TupleId tuple) const {
    return members[tuples[tuple].stigmergy];
  }

  /// Visits each variable of the environment, with agent 0, and then each agent's own.
  void for_each_variable(const std::function<void(DeclarationId, AgentId)>& visit) const;

  /// "Bird 2".
  std::string agent_name(AgentId agent) const;
  /// "dx, dy".
  std::string tuple_name(TupleId tuple) const;
  /// Throws InputError if an initialiser goes wrong for this agent.
  InitialValues initial_values(DeclarationId declaration, AgentId agent) const;
};

void report_undefined_type(const Program& program, std::string_view name, const Location& where,
                           Diagnostics& diagnostics);

/// Numbers the agents and fills the tables. Reports duplicates, and what is spawned or joined
/// without being defined.
Program make_program(Specification specification, Diagnostics& diagnostics);

}  // namespace doxa::labs
