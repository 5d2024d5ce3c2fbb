#pragma once

#include <vector>

#include "doxa/lang/ispl/names.hpp"
#include "doxa/lang/ispl/syntax.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::ispl {

/// Every model has an environment, which is idle and has no variables if the file leaves it out.
inline constexpr AgentId environment = 0;

struct VariableSymbol {
  Declaration::Kind kind = Declaration::Kind::Boolean;
  Names values;
  bool is_public = false;  ///< One of the Obsvars.
};

struct AgentSymbol {
  const AgentSyntax* syntax = nullptr;  ///< Valid only while the file is being loaded.
  Names variables;
  VariableId first_variable = 0;  ///< Its variables have the ids from here on.
  Names observed;                 ///< Lobsvars.
  Names actions;
  /// The input that is its action. There is none if it has no choice, or if agents interleave.
  std::optional<VariableId> move;
  Expr is_red = Expressions::no;
  std::vector<Expr> allowed = {};  ///< For each of its actions, where the protocol allows it.
  Location location = {};
};

/// What the names of a file stand for.
struct Symbols {
  Semantics semantics = Semantics::MultiAssignment;
  Names agent_names;
  std::vector<AgentSymbol> agents;
  std::vector<VariableSymbol> variables;  ///< By VariableId; inputs come after them.
  Names actions;                          ///< Of all agents, if they interleave.
  Names atom_names;
  std::vector<Expr> atoms;
  Names group_names;
  std::vector<std::vector<AgentId>> groups;

  AgentId agent(const Token& name) const {
    return agent_names.require(name, "this model", "agent");
  }
};

/// Enters the agents, variables, actions and groups, and gives the system its variables and views.
Symbols declare(const FileSyntax& file, System& system, Diagnostics& diagnostics);

/// Runs one check, and reports its error so that the next can go on.
template <typename Check>
void attempt(Diagnostics& diagnostics, Check check) {
  try {
    check();
  } catch (const InputError& error) {
    diagnostics.add(error.diagnostic());
  }
}

}  // namespace doxa::ispl
