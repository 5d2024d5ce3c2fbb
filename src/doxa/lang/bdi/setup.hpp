#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/environment.hpp"
#include "doxa/lang/bdi/trial.hpp"
#include "doxa/model/model.hpp"

namespace doxa::bdi {

enum class Scheduler {
  OnChange,    ///< AJPF's: an agent runs on until it sends, changes the world or falls asleep.
  RoundRobin,  ///< One step each, in the order of the names.
  Free,        ///< Any agent that is awake takes the next step.
};

std::string name_of(Scheduler scheduler);
/// Reads "on-change", "round-robin" or "free", also with underscores. Throws InputError.
Scheduler scheduler_named(std::string name, const Location& where);

struct Member {
  std::string name;
  std::shared_ptr<const Agent> agent;
  Location location;
  std::string copy_of = {};  ///< The name in its declaration: robot, for each of `robot #3`.
};

/// Agents that messages, percepts and properties can address by one name.
struct Group {
  std::string name;
  std::vector<std::string> members;
  Location location;
};

/// The parts of a multi-agent system, as loaders gather them.
struct Setup {
  /// Every term of the agents and the environment must come from this table.
  std::shared_ptr<Terms> terms = std::make_shared<Terms>();
  std::vector<Member> members;
  std::vector<Group> groups;
  std::shared_ptr<const Environment> environment;  ///< None for the default environment.
  std::optional<Scheduler> scheduler;  ///< None for Free, or for AJPF's under its conventions.
  /// Explore no more than AJPF does. The scheduler OnChange implies it.
  bool keeps_ajpf_conventions = false;
  std::vector<Scope> scopes;  ///< Those that a language's own flags bring.
  bool fair = false;
  Bounds bounds;
  /// The keys of an .ail file, which languages and environments read their options from.
  std::map<std::string, std::string> settings;
  /// The file now being loaded is named as one agent's, in mas.agent.N.file.
  bool reads_one_agent = false;
  /// Those of the keys that the .ail file's reader left alone.
  std::vector<Location> foreign_keys;
  std::set<std::string> parameters;  ///< Of the project and of the environment.
  /// The values of those that are whole numbers, which a formula can compare with a count.
  std::map<std::string, std::int64_t> numbers;
  /// A .psl file with the model's own property, and that property's key as it was named.
  const Source* property_file = nullptr;
  Location property_key;
  /// It outlasts the setup, and goes on to the next if the system is loaded again.
  std::shared_ptr<Trial> trial = std::make_shared<Trial>();
};

/// Checks that the parts fit, and joins them. Reports to the diagnostics, or throws InputError.
std::unique_ptr<Model> make_model(Setup setup, Diagnostics& diagnostics);

}  // namespace doxa::bdi
