#include "doxa/lang/labs/syntax/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_set>

#include "doxa/base/vectors.hpp"

namespace doxa::labs {
namespace {

using SpeciesList = std::vector<const Species*>;

SpeciesList all_species(const Program& program) {
  SpeciesList list;
  for (const Species& species : program.species) {
    list.push_back(&species);
  }
  return list;
}

/// Checks terms and statements. A variable must exist for at least one agent that could own it;
/// reading it from another is a fault of the run.
class NameChecker {
 public:
  /// `actors` are those who may run the code; none for a link or a property.
  NameChecker(const Program& program, Diagnostics& diagnostics, SpeciesList actors = {})
      : program_(program), diagnostics_(diagnostics), actors_(std::move(actors)) {}

  void check_link(const Term& link, SpeciesList first, SpeciesList second) {
    parties_ = {std::move(first), std::move(second)};
    in_link_ = true;
    check(link);
    in_link_ = false;
  }

  void check(const Term& term) {
    if (term.kind == Term::Kind::Variable) {
      check_variable(term);
    }
    const bool binds = term.kind == Term::Kind::ForAll || term.kind == Term::Kind::Exists ||
                       term.kind == Term::Kind::Count;
    if (binds && program_.find_species(term.name) == nullptr) {
      report_undefined_type(program_, term.name, place_of_name(term), diagnostics_);
      return;
    }
    for (const Term& operand : term.operands) {
      check(operand);
    }
  }

  void check(const Statement& statement) {
    for (const Term& target : statement.targets) {
      check(target);
      check_arrow(target, statement.arrow);
    }
    for (const Term& value : statement.values) {
      check(value);
    }
    if (statement.pick) {
      check_pick(*statement.pick);
    }
  }

 private:
  static Location place_of_name(const Term& term) {
    const Source& source = *term.location.source;
    return source.at(term.name.data() - source.text().data(), term.name.size());
  }

  void check_pick(const Pick& pick) {
    const Species* named = pick.type ? program_.find_species(pick.type->text) : nullptr;
    if (pick.type && named == nullptr) {
      report_undefined_type(program_, pick.type->text, pick.type->location, diagnostics_);
    } else if (pick.where) {
      check_link(*pick.where, actors_, pick.type ? SpeciesList{named} : all_species(program_));
    }
  }

  void check_arrow(const Term& target, const Token& arrow) {
    if (actors_.size() != 1) {
      return;
    }
    const std::optional<DeclarationId> id = program_.find_variable(*actors_[0], target.name);
    if (!id) {
      return;
    }
    const std::string_view expected = arrow_of(program_.declarations[*id].place);
    if (arrow.is(":=")) {
      diagnostics_.warning(Diag::Suspicious, target.location,
                           fmt::format("this local hides the variable '{}'", target.name),
                           fmt::format("'{}' assigns the variable itself", expected));
    } else if (target.kind == Term::Kind::Variable && !arrow.is(expected)) {
      diagnostics_.warning(
          Diag::Suspicious, target.location,
          fmt::format("'{}' is assigned with '{}', not '{}'", target.name, expected, arrow.text),
          "the declaration, not the arrow, decides where the value goes");
    }
  }

  SpeciesList possible_owners(const Term& variable) {
    const Term* owner = variable.owner();
    if (owner == nullptr || owner->kind == Term::Kind::Self) {
      return actors_;
    }
    if (owner->kind == Term::Kind::Party) {
      return parties_[owner->value];
    }
    if (owner->kind == Term::Kind::Agent) {
      return {program_.find_species(owner->name)};
    }
    if (owner->kind != Term::Kind::Number || !actors_.empty()) {
      return all_species(program_);
    }
    if (owner->value >= program_.agent_count()) {
      diagnostics_.error(Diag::Invalid, owner->location,
                         fmt::format("there is no agent {}", owner->value),
                         fmt::format("{} are spawned, and ids start at 0", program_.agent_count()));
      return all_species(program_);
    }
    return {&program_.species_of(owner->value)};
  }

  std::vector<DeclarationId> declarations_called(std::string_view name) const {
    std::vector<DeclarationId> found;
    for (DeclarationId id = 0; id < program_.declarations.size(); ++id) {
      if (program_.declarations[id].name.text == name) {
        found.push_back(id);
      }
    }
    return found;
  }

  void check_variable(const Term& variable) {
    if (const auto shared = program_.shared.find(variable.name); shared != program_.shared.end()) {
      check_indices(variable, {shared->second});
      return;
    }
    if (!variable.has_owner && (in_link_ || actors_.empty())) {
      report_missing(variable, {});
      return;
    }
    const SpeciesList owners = possible_owners(variable);
    // Nobody has joined the stigmergy whose link this is.
    std::vector<DeclarationId> meanings =
        owners.empty() ? declarations_called(variable.name) : std::vector<DeclarationId>{};
    for (const Species* owner : owners) {
      if (const std::optional<DeclarationId> id = program_.find_variable(*owner, variable.name)) {
        meanings.push_back(*id);
      }
    }
    if (meanings.empty()) {
      report_missing(variable, owners);
    } else {
      check_indices(variable, meanings);
    }
  }

  void check_indices(const Term& variable, const std::vector<DeclarationId>& meanings) {
    const auto rank_of = [&](DeclarationId id) {
      return program_.declarations[id].dimensions.size();
    };
    if (contains(meanings, variable.indices().size(), rank_of)) {
      return;
    }
    const std::size_t rank = rank_of(meanings[0]);
    diagnostics_.error(
        Diag::Type, variable.location,
        rank == 0 ? fmt::format("'{}' is not an array", variable.name)
                  : fmt::format("the array '{}' takes {} {}, not {}", variable.name, rank,
                                rank == 1 ? "index" : "indices", variable.indices().size()));
  }

  void report_missing(const Term& variable, const SpeciesList& owners) {
    const std::vector<DeclarationId> elsewhere = declarations_called(variable.name);
    if (elsewhere.empty()) {
      const auto names = std::views::transform(
          program_.declarations, [](const Declaration& each) { return each.name.text; });
      diagnostics_.error(
          Diag::UnknownName, variable.location,
          fmt::format("undefined variable '{}'", variable.name),
          did_you_mean(variable.name, std::vector<std::string>(names.begin(), names.end())));
    } else if (owners.empty()) {
      diagnostics_.error(
          Diag::Invalid, variable.location,
          fmt::format("'{}' needs 'of' here, to say whose it is", variable.name),
          in_link_ ? fmt::format("write '{0} of 1' or '{0} of 2'", variable.name)
                   : fmt::format("write '{0} of 0', or 'forall TYPE a, {0} of a'", variable.name));
    } else {
      diagnostics_.error(
          Diag::Invalid, variable.location,
          fmt::format("agents of type '{}' have no variable '{}'", owners[0]->name, variable.name),
          hint_to_join(program_.declarations[elsewhere[0]]));
    }
  }

  std::string hint_to_join(const Declaration& declaration) const {
    if (declaration.place != Place::Stigmergy) {
      return {};
    }
    const Stigmergy& stigmergy = program_.stigmergies[program_.tuples[declaration.tuple].stigmergy];
    return fmt::format("add '{}' to their 'stigmergies'", stigmergy.name.text);
  }

  const Program& program_;
  Diagnostics& diagnostics_;
  SpeciesList actors_;
  std::array<SpeciesList, 2> parties_;
  bool in_link_ = false;
};

void report_undefined_process(const Process& call, const SpeciesList& actors,
                              Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const Species* species : actors) {
    for (const auto& [name, body] : species->definitions) {
      names.emplace_back(name);
    }
  }
  std::ranges::sort(names);
  diagnostics.error(Diag::UnknownName, call.location,
                    fmt::format("undefined process '{}'", call.location.text()),
                    did_you_mean(call.location.text(), names));
}

/// Checks the processes in `pending`, their parts and, if there is one kind of actor, all that they
/// call. Returns what it has seen.
std::unordered_set<ProcessId> check_processes(const Program& program, const SpeciesList& actors,
                                              std::vector<ProcessId> pending,
                                              Diagnostics& diagnostics) {
  NameChecker checker(program, diagnostics, actors);
  std::unordered_set<ProcessId> seen;
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const ProcessId id = pending.back();
    pending.pop_back();
    if (!seen.insert(id).second) {
      continue;
    }
    const Process& process = program.processes[id];
    checker.check(process.condition);
    for (const Statement& statement : process.statements) {
      checker.check(statement);
    }
    pending.insert(pending.end(), process.parts.rbegin(), process.parts.rend());
    if (process.kind != Process::Kind::Call) {
      continue;
    }
    const std::string_view name = process.location.text();
    const auto defines = [&](const Species* species) {
      return species->definitions.contains(name);
    };
    if (std::ranges::none_of(actors, defines)) {
      report_undefined_process(process, actors, diagnostics);
    } else if (actors.size() == 1) {
      pending.push_back(actors[0]->definitions.at(name));
    }
  }
  return seen;
}

void check_definitions(const Program& program, Diagnostics& diagnostics) {
  std::unordered_set<ProcessId> used;
  for (const Species& species : program.species) {
    std::vector<ProcessId> roots;
    for (const Definition& definition : program.types[species.type].definitions) {
      roots.push_back(definition.body);
    }
    if (const auto start = species.definitions.find("Behavior");
        start != species.definitions.end()) {
      roots.push_back(start->second);
    }
    used.merge(check_processes(program, {&species}, std::move(roots), diagnostics));
  }
  std::vector<ProcessId> unused;
  for (const Definition& definition : program.definitions) {
    if (!used.contains(definition.body)) {
      unused.push_back(definition.body);
    }
  }
  check_processes(program, all_species(program), std::move(unused), diagnostics);
}

}  // namespace

void check_predicate(const Program& program, const Term& predicate, Diagnostics& diagnostics) {
  NameChecker(program, diagnostics).check(predicate);
}

void check_program(const Program& program, Diagnostics& diagnostics) {
  for (const Stigmergy& stigmergy : program.stigmergies) {
    SpeciesList members = all_species(program);
    std::erase_if(members, [&](const Species* species) {
      return !contains(species->tuples, stigmergy.tuples[0]);
    });
    NameChecker(program, diagnostics).check_link(stigmergy.link, members, members);
  }
  check_definitions(program, diagnostics);
  for (const Assumption& assumption : program.assumptions) {
    check_predicate(program, assumption.predicate, diagnostics);
  }
  std::unordered_set<std::string_view> names;
  for (const Claim& claim : program.claims) {
    if (!names.insert(claim.name.text).second) {
      diagnostics.warning(Diag::Duplicate, claim.name.location,
                          fmt::format("another property is also called '{}'", claim.name.text));
    }
    for (const Term& end : claim.scope) {
      check_predicate(program, end, diagnostics);
    }
    check_predicate(program, claim.predicate, diagnostics);
  }
  if (!diagnostics.has_errors()) {
    for (const Species& species : program.species) {
      check_recursion(program, species, diagnostics);
    }
  }
}

}  // namespace doxa::labs
