#include "doxa/lang/labs/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include "doxa/base/limits.hpp"

namespace doxa::labs {
namespace {

static_assert(Value{max_agents} <= stored_range.high);

/// The names of one kind that have been defined, each with its first place.
class NameTable {
 public:
  NameTable(std::string_view kind, Diagnostics& diagnostics)
      : kind_(kind), diagnostics_(diagnostics) {}

  /// Reports `name`, and returns false, if it is taken.
  bool is_free(const Token& name) const {
    const auto earlier = places_.find(name.text);
    if (earlier != places_.end()) {
      diagnostics_.error(Diag::Duplicate, name.location,
                         fmt::format("duplicate {} '{}'", kind_, name.text),
                         fmt::format("it first appears on line {}", earlier->second.line()));
    }
    return earlier == places_.end();
  }

  bool add(const Token& name) {
    return is_free(name) && places_.emplace(name.text, name.location).second;
  }

 private:
  std::string_view kind_;
  Diagnostics& diagnostics_;
  std::unordered_map<std::string_view, Location> places_;
};

class ProgramBuilder {
 public:
  ProgramBuilder(Program& program, Diagnostics& diagnostics)
      : program_(program), diagnostics_(diagnostics), globals_("variable", diagnostics) {}

  void build() {
    declare_globals();
    shared_definitions_ = definitions_by_name(program_.definitions);
    NameTable types("agent type", diagnostics_);
    for (std::size_t type = 0; type < program_.types.size(); ++type) {
      if (types.add(program_.types[type].name)) {
        program_.species.push_back(make_species(type));
      }
    }
    std::ranges::sort(program_.species, {}, &Species::name);
    spawn();
    number_agents();
  }

 private:
  void declare_globals() {
    for (DeclarationId id = 0; id < program_.declarations.size(); ++id) {
      const Declaration& declaration = program_.declarations[id];
      if (declaration.place != Place::Attribute) {
        globals_.add(declaration.name);
      }
      if (declaration.place == Place::Environment) {
        program_.shared.emplace(declaration.name.text, id);
      }
    }
    NameTable names("stigmergy", diagnostics_);
    for (const Stigmergy& stigmergy : program_.stigmergies) {
      names.add(stigmergy.name);
      stigmergy_names_.emplace_back(stigmergy.name.text);
    }
  }

  std::unordered_map<std::string_view, ProcessId> definitions_by_name(
      const std::vector<Definition>& definitions) {
    NameTable names("process", diagnostics_);
    std::unordered_map<std::string_view, ProcessId> bodies;
    for (const Definition& definition : definitions) {
      names.add(definition.name);
      bodies.emplace(definition.name.text, definition.body);
    }
    return bodies;
  }

  Species make_species(std::size_t index) {
    const AgentType& type = program_.types[index];
    Species species{.name = type.name.text, .type = index, .own = type.attributes};
    NameTable attributes("variable", diagnostics_);
    for (const DeclarationId id : type.attributes) {
      if (globals_.is_free(program_.declarations[id].name)) {
        attributes.add(program_.declarations[id].name);
      }
    }
    NameTable joined("stigmergy", diagnostics_);
    for (const Token& name : type.stigmergies) {
      if (joined.add(name)) {
        join(species, name);
      }
    }
    for (const DeclarationId id : species.own) {
      species.variables.emplace(program_.declarations[id].name.text, id);
    }
    species.definitions = definitions_by_name(type.definitions);
    species.definitions.insert(shared_definitions_.begin(), shared_definitions_.end());
    if (!species.definitions.contains("Behavior")) {
      diagnostics_.error(
          Diag::Invalid, type.name.location,
          fmt::format("the agent type '{}' has no process called 'Behavior'", species.name),
          species.definitions.contains("Behaviour") ? "it is spelt without a 'u'"
                                                    : "each agent starts there");
    }
    return species;
  }

  void join(Species& species, const Token& name) {
    const auto found = std::ranges::find(stigmergy_names_, name.text);
    if (found == stigmergy_names_.end()) {
      diagnostics_.error(Diag::UnknownName, name.location,
                         fmt::format("undefined stigmergy '{}'", name.text),
                         did_you_mean(name.text, stigmergy_names_));
      return;
    }
    for (const TupleId tuple : program_.stigmergies[found - stigmergy_names_.begin()].tuples) {
      const std::vector<DeclarationId>& variables = program_.tuples[tuple].variables;
      species.tuples.push_back(tuple);
      species.own.insert(species.own.end(), variables.begin(), variables.end());
    }
  }

  void spawn() {
    NameTable spawned("spawn entry", diagnostics_);
    Value total = 0;
    for (const Spawn& entry : program_.spawns) {
      const Species* species = program_.find_species(entry.type.text);
      if (species == nullptr) {
        report_undefined_type(program_, entry.type.text, entry.type.location, diagnostics_);
      } else if (entry.count < 0) {
        diagnostics_.error(Diag::Invalid, entry.location,
                           fmt::format("cannot spawn {} agents", entry.count));
      } else if (spawned.add(entry.type)) {
        check_count(total + entry.count, max_agents, "agents in a system", entry.location);
        program_.species[species - program_.species.data()].count = entry.count;
        total += entry.count;
      }
      if (entry.count == 0) {
        diagnostics_.warning(Diag::Suspicious, entry.location,
                             fmt::format("no agent of type '{}' is spawned", entry.type.text));
      }
    }
  }

  void number_agents() {
    program_.members.resize(program_.stigmergies.size());
    for (std::size_t index = 0; index < program_.species.size(); ++index) {
      Species& species = program_.species[index];
      species.first = program_.agent_count();
      program_.species_by_agent.resize(species.end(), index);
      for (AgentId agent = species.first; agent < species.end(); ++agent) {
        for (const TupleId tuple : species.tuples) {
          std::vector<AgentId>& members = program_.members[program_.tuples[tuple].stigmergy];
          if (members.empty() || members.back() != agent) {
            members.push_back(agent);
          }
        }
      }
    }
  }

  Program& program_;
  Diagnostics& diagnostics_;
  NameTable globals_;
  std::vector<std::string> stigmergy_names_;
  std::unordered_map<std::string_view, ProcessId> shared_definitions_;
};

}  // namespace

const Species* Program::find_species(std::string_view name) const {
  const auto found = std::ranges::lower_bound(species, name, {}, &Species::name);
  return found != species.end() && found->name == name ? &*found : nullptr;
}

std::optional<DeclarationId> Program::find_variable(const Species& user,
                                                    std::string_view name) const {
  for (const auto* table : {&user.variables, &shared}) {
    if (const auto found = table->find(name); found != table->end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

void Program::for_each_variable(const std::function<void(DeclarationId, AgentId)>& visit) const {
  for (const DeclarationId id : environment) {
    visit(id, 0);
  }
  for (AgentId agent = 0; agent < agent_count(); ++agent) {
    for (const DeclarationId id : species_of(agent).own) {
      visit(id, agent);
    }
  }
}

std::string Program::agent_name(AgentId agent) const {
  return fmt::format("{} {}", species_of(agent).name, agent);
}

std::string Program::tuple_name(TupleId tuple) const {
  std::string name;
  for (const DeclarationId id : tuples[tuple].variables) {
    name += fmt::format("{}{}", name.empty() ? "" : ", ", declarations[id].name.text);
  }
  return name;
}

InitialValues Program::initial_values(DeclarationId declaration, AgentId agent) const {
  const Initialiser& initialiser = declarations[declaration].initialiser;
  std::vector<Value> values;
  for (const Term& term : initialiser.terms) {
    const std::optional<Value> value = constant_value(term, agent);
    if (!value) {
      throw InputError(term.location, "this initial value overflows, or divides by zero");
    }
    values.push_back(*value);
  }
  InitialValues initial{{undef, undef}};
  if (initialiser.kind == Initialiser::Kind::UpTo) {
    initial.range = {values[0], values[1] - 1};
  } else if (initialiser.kind == Initialiser::Kind::OneOf) {
    initial.range = {std::ranges::min(values), std::ranges::max(values)};
    initial.listed = std::move(values);
  }
  for (const Value end : {initial.range.low, initial.range.high}) {
    if (!initial.is_empty() && !stored_range.contains(end)) {
      throw InputError(Diag::Limit, initialiser.location,
                       fmt::format("the initial value {} does not fit in 16 bits", end),
                       "a variable holds -32768 to 32767");
    }
  }
  return initial;
}

void report_undefined_type(const Program& program, std::string_view name, const Location& where,
                           Diagnostics& diagnostics) {
  const auto names = std::views::transform(program.species, &Species::name);
  diagnostics.error(Diag::UnknownName, where, fmt::format("undefined agent type '{}'", name),
                    did_you_mean(name, std::vector<std::string>(names.begin(), names.end())));
}

Program make_program(Specification specification, Diagnostics& diagnostics) {
  Program program{std::move(specification)};
  ProgramBuilder(program, diagnostics).build();
  return program;
}

}  // namespace doxa::labs
