#include "doxa/lang/ispl/symbols.hpp"

#include <fmt/core.h>
#include "doxa/base/limits.hpp"

namespace doxa::ispl {
namespace {

class SymbolsBuilder {
 public:
  SymbolsBuilder(System& system, Diagnostics& diagnostics)
      : system_(system), diagnostics_(diagnostics) {}

  Symbols declare(const FileSyntax& file) && {
    symbols_.semantics = file.semantics;
    for (const AgentSyntax& agent : file.agents) {
      declare_agent(agent);
    }
    for (AgentId agent = 0; agent < symbols_.agents.size(); ++agent) {
      declare_actions(agent);
    }
    for (const GroupSyntax& group : file.groups) {
      attempt(diagnostics_, [&] { declare_group(group); });
    }
    return std::move(symbols_);
  }

 private:
  bool add_or_warn(Names& names, const Token& name, std::string_view sort) {
    const bool is_new = names.add(name.text);
    if (!is_new) {
      diagnostics_.warning(
          Diag::Duplicate, name.location,
          fmt::format("the {} '{}' is repeated; the first is kept", sort, name.text));
    }
    return is_new;
  }

  void declare_agent(const AgentSyntax& syntax) {
    const auto id = static_cast<AgentId>(symbols_.agents.size());
    if (id == environment) {
      symbols_.agent_names.add("Environment");
    } else if (add_or_warn(symbols_.agent_names, *syntax.name, "agent")) {
      check_count(id * public_variables_.size(), max_pairs,
                  "pairs of an agent and one of the Obsvars", syntax.name->location);
    } else {
      return;
    }
    system_.agents.push_back({std::string(symbols_.agent_names[id]), public_variables_});
    AgentSymbol& agent = symbols_.agents.emplace_back();
    agent.syntax = &syntax;
    agent.location = syntax.name == nullptr ? Location{} : syntax.name->location;
    agent.first_variable = static_cast<VariableId>(system_.variables.size());
    Names values;
    for (const Declaration& declared : syntax.public_variables) {
      declare_variable(id, declared, true, public_values_);
    }
    for (const Declaration& declared : syntax.variables) {
      declare_variable(id, declared, false, values);
    }
    for (const auto* section : {&syntax.public_variables, &syntax.variables}) {
      for (const Declaration& declared : *section) {
        const Token& name = *declared.name;
        if (values.find(name.text) || public_values_.find(name.text)) {
          diagnostics_.error(Diag::Duplicate, name.location,
                             fmt::format("'{}' names both a variable and a value", name.text),
                             "rename the variable, or the value of the enumeration");
        }
      }
    }
    for (const Token* name : syntax.observed) {
      attempt(diagnostics_, [&] { observe(id, *name); });
    }
  }

  void declare_variable(AgentId owner, const Declaration& declared, bool is_public, Names& values) {
    AgentSymbol& agent = symbols_.agents[owner];
    const Token& name = *declared.name;
    if (const auto earlier = agent.variables.find(name.text);
        earlier && symbols_.variables[agent.first_variable + *earlier].is_public != is_public) {
      diagnostics_.error(Diag::Duplicate, name.location,
                         fmt::format("'{}' is already one of the Obsvars", name.text));
      return;
    }
    if (!add_or_warn(agent.variables, name, "variable")) {
      return;
    }
    VariableSymbol symbol{declared.kind, {}, is_public};
    Variable variable{std::string(name.text), owner, declared.range};
    for (const Token* value : declared.values) {
      add_or_warn(symbol.values, *value, "value");
      values.add(value->text);
    }
    if (declared.kind == Declaration::Kind::Boolean) {
      variable.value_names = {"false", "true"};
    } else if (declared.kind == Declaration::Kind::Enumeration) {
      variable.value_names = symbol.values.strings();
      variable.range = {0, symbol.values.size() - 1};
    }
    symbols_.variables.push_back(std::move(symbol));
    const VariableId id = system_.add_variable(std::move(variable));
    system_.agents[owner].view.push_back(id);
    if (is_public) {
      public_variables_.push_back(id);
    }
  }

  void observe(AgentId observer, const Token& name) {
    const VariableId id =
        symbols_.agents[environment].variables.require(name, "the environment", "variable");
    if (symbols_.variables[id].is_public) {
      throw InputError(Diag::Duplicate, name.location,
                       fmt::format("'{}' is one of the Obsvars", name.text),
                       "every agent sees it already: take it out of Lobsvars");
    }
    if (add_or_warn(symbols_.agents[observer].observed, name, "variable")) {
      system_.agents[observer].view.push_back(id);
    }
  }

  void declare_actions(AgentId id) {
    AgentSymbol& agent = symbols_.agents[id];
    const bool interleaves = symbols_.semantics == Semantics::Interleaved;
    for (const Token* name : agent.syntax->actions) {
      if (add_or_warn(agent.actions, *name, "action") && interleaves) {
        symbols_.actions.add(name->text);
      }
    }
    if (!interleaves && agent.actions.size() > 1) {
      const Range range{0, agent.actions.size() - 1};
      agent.move = system_.add_variable({"Action", id, range, agent.actions.strings(), true});
    }
  }

  void declare_group(const GroupSyntax& group) {
    if (symbols_.group_names.add(group.name->text)) {
      symbols_.groups.emplace_back();
    } else {
      diagnostics_.warning(
          Diag::Duplicate, group.name->location,
          fmt::format("the group '{}' is repeated; the last is kept", group.name->text));
    }
    std::vector<AgentId>& members = symbols_.groups[*symbols_.group_names.find(group.name->text)];
    members.clear();
    Names listed;
    for (const Token* member : group.members) {
      if (add_or_warn(listed, *member, "member")) {
        members.push_back(symbols_.agent(*member));
      }
    }
  }

  System& system_;
  Diagnostics& diagnostics_;
  Symbols symbols_;
  std::vector<VariableId> public_variables_;
  Names public_values_;
};

}  // namespace

Symbols declare(const FileSyntax& file, System& system, Diagnostics& diagnostics) {
  return SymbolsBuilder(system, diagnostics).declare(file);
}

}  // namespace doxa::ispl
