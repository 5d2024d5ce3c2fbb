#pragma once

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/agentspeak/java_role.hpp"
#include "doxa/lang/bdi/agentspeak/settings.hpp"
#include "doxa/lang/bdi/agentspeak/sights.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/trial.hpp"

namespace doxa::bdi::agentspeak {

struct Options {
  bool every_plan = false;  ///< Any applicable plan may be chosen, not only the first.
  bool timed = false;       ///< Timers run out in the order of their times.
  /// An action takes effect as it is asked for. Its result can still take a while.
  bool instant_actions = false;
  bool fair = false;
  bool whole_stacks = false;  ///< See tail_calls.cpp.
  /// How many values are tried for a random number that cannot be followed exactly.
  std::size_t random_values = 5;
  bool random_values_suffice = false;  ///< The user says that those stand for all.
  bool actions_fail = false;           ///< As they do in a project without an environment.
  Settings settings = {};
  std::shared_ptr<const JavaRoles> java_roles;  ///< They are filled in once all programs are read.

  const JavaRole& role_of(Term agent) const;
};

/// The clauses of a file and of those that it includes. See forms.hpp for the terms.
struct Module {
  std::vector<Term> beliefs;  ///< And rules, in their order.
  std::vector<Term> goals;
  std::vector<Term> plans;
};

struct Program;

/// An agent that the program may create.
struct Creation {
  Term name = no_term;
  Term file = no_term;  ///< A string; known::none for an empty agent, and no_term for a clone.
  Location location;
  std::vector<std::pair<std::string, std::string>> classes;  ///< As in a Need.
  std::vector<Term> children;        ///< The unborn agents that it can start.
  const Program* program = nullptr;  ///< Theirs.
};

/// A class that a program needs.
struct JavaUse {
  enum class Kind { Action, Function };

  Kind kind = Kind::Action;
  Term name = no_term;  ///< Of the class, as an atom.
  Location location;
  /// It stands in an argument, where a name with dots may also be mere data.
  bool is_argument = false;
};

struct Program {
  std::string file;
  Module main;  ///< Its last plans are those that answer messages.
  /// What .include may load, by the string that names it. Its namespace is the atom $here.
  std::unordered_map<Term, Module> loadable;
  std::vector<Creation> creations;
  /// It may create agents, or include files, that its text does not spell out.
  bool needs_trial = false;
  std::shared_ptr<Trial> trial;
  std::vector<JavaUse> java_uses;
  std::unordered_map<Term, Location> sites;
  std::unordered_map<Term, Location> written_plans;  ///< The whole of each, by its site.
  std::unordered_map<Term, Rule> written_rules;
  std::vector<Mention> mentions;
  Options options;
  std::unordered_map<Term, std::vector<Term>> goal_sites;  ///< Of the initial goals, in order.
  std::size_t unnamed_plans = 0;
  bool has_body_patterns = false;  ///< Such as {First; Rest}.
  bool has_sums_in_code = false;   ///< Of several variables, such as {.print(X + N)}.
  Sights sights;
  /// A deed that sends, and a variable of its plan. See name_clashes.cpp.
  std::set<std::pair<Term, Term>> harmless_names;

  /// Nowhere for a plan that another agent wrote, or that is built in.
  Location location_of(Term site) const {
    const auto found = sites.find(site);
    return found == sites.end() ? Location() : found->second;
  }
};

/// A goal for each kind of trigger. `goals` are the initial ones.
PlanLibrary plan_library_of(const Program& program, std::span<const Term> goals, Terms& terms);
/// `given` is what a project adds to the program for this agent.
Potential potential_of(const Program& program, const Module& given, const Context& context);

Wording wording_of(const Program& program, Terms& terms);
/// The program must outlive it.
std::unique_ptr<const Outlook> outlook_of(const Program& program, const Wording& system,
                                          const Context& context);

/// An agent that runs `program`, with the further beliefs and goals that a project file gives it.
/// One that starts unborn does nothing until another creates it.
std::shared_ptr<const Agent> make_agent(std::shared_ptr<const Program> program, Module given = {},
                                        bool starts_unborn = false);
/// Null for an agent in another language.
const Program* program_of(const Agent& agent);

}  // namespace doxa::bdi::agentspeak
