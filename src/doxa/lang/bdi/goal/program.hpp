#pragma once

#include <map>
#include <optional>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/goal/knowledge.hpp"
#include "doxa/lang/bdi/goal/open_messages.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"
#include "doxa/model/model.hpp"

namespace doxa::bdi::goal {

/// Those with both sorts of quote are spelt so that no program can write them.
struct Names {
  explicit Names(Terms& table) : terms(table) {}

  Terms& terms;

  /// The test (base, query), where the base is `percept`, `received`, `goal` or `belief`.
  Term within = terms.atom("'within\"");
  // MCAPL's comparisons, which are not Prolog's.
  Term equals = terms.atom("'equals\"");  ///< With a number or a variable on the right.
  Term less = terms.atom("'less\"");
  Term binds = terms.atom("'binds\"");  ///< With a structure or a list on the right.
  /// The test (name), which is a fault: see captures.cpp.
  Term captured = terms.atom("'captured\"");
  /// The test (argument, always), which is a fault if that is unbound, or always: see nonvar.cpp.
  Term doubted = terms.atom("'doubted\"");
  /// The test (predicate), which is a fault: see open_facts.cpp.
  Term reused = terms.atom("'reused\"");
  /// The test (variable, other side), which is a fault if that would bind it: see ties.cpp.
  Term tied = terms.atom("'tied\"");
  /// In a suspended search: (base, literal, position of the next rule, number of rules).
  Term next_rule = terms.atom("'next rule\"");

  Term belief = terms.atom("belief");
  Term goal = terms.atom("goal");
  Term percept = terms.atom("percept");
  Term received = terms.atom("received");
  Term sent = terms.atom("sent");
  Term me = terms.atom("me");
  Term agent = terms.atom("agent");
  Term tell = terms.atom("tell");
  Term achieve = terms.atom("achieve");
  Term perform = terms.atom("perform");
  Term ask = terms.atom("ask");
  Term ask_one = terms.atom("askOne");
  Term imperative = terms.atom("imp");
  Term interrogative = terms.atom("int");

  /// A message as received/2 and sent/1 have it.
  Term with_mood(Term force, Term content) const {
    if (force == tell) {
      return content;
    }
    if (force == achieve || force == perform) {
      return terms.make(imperative, {content});
    }
    return terms.make(force == ask || force == ask_one ? interrogative : force, {content});
  }
};

/// `head { pre { … } post { … } }`
struct Specification {
  Term head = no_term;
  Term precondition = known::succeed;
  Term changes = known::tuple;  ///< Literals and their negations, as they are written.
  bool internal = false;
  std::vector<Term> names;  ///< This and the next are as in an ActionRule.
  Term captured = no_term;
};

enum class Recipients { Named, Self, This, All, AllOther, Some, SomeOther };

struct Action {
  /// The parser makes every call `Specified`; linking tells the calls of modules apart.
  enum class Kind { Update, Adopt, Drop, Send, SendOnce, Print, Specified, Call, Nested };

  Kind kind = Kind::Specified;
  /// Changes as in a Specification, a goal, (receiver, force, content), or the call as it is
  /// written.
  Term term = known::none;
  Recipients recipients = Recipients::Named;
  std::size_t module = 0;   ///< Of a Call or Nested.
  std::size_t sending = 0;  ///< Of a message, in Program::correspondence.
  std::optional<std::size_t> specification;
  Location location;

  bool enters_module() const { return kind == Kind::Call || kind == Kind::Nested; }
  bool is_message() const { return kind == Kind::Send || kind == Kind::SendOnce; }
};

/// Each rule numbers its own variables. Values pass to nested rules by the variables' names.
struct ActionRule {
  enum class Kind { If, ForAll, ListAll };

  Kind kind = Kind::If;
  Term condition = known::succeed;
  std::vector<Term> names;  ///< Of the variables, as atoms; `none` for each `_`.
  /// What the actions get of a solution: variable n in place n, or `none` if it has no name.
  Term kept = known::tuple;
  Term list = no_term;       ///< The variable of a listall.
  std::vector<Term> listed;  ///< The variables of its condition, in an element's order; `_` last.
  Term captured = no_term;   ///< The name of a variable that a Prolog rule's namesake may bind.
  std::vector<Action> actions;
  Location location;
};

enum class Role { Init, Event, Main, User, Nested };
enum class Order { Linear, LinearAll, Random, RandomAll };
enum class Exit { Always, Never, NoGoals };

/// A module, or the rules between the braces of another rule.
struct Module {
  Role role = Role::User;
  Term head = known::none;
  Order order = Order::Linear;
  Exit exit = Exit::Always;
  std::vector<Term> facts;
  std::vector<Rule> clauses;
  /// Each entry adds the clauses again. That shows only where every solution of a query counts.
  bool copies_show = false;
  std::vector<Term> goals;  ///< Each is a set of literals.
  std::vector<std::size_t> rules;
  std::optional<Location> bad_goal_action;  ///< One on which MCAPL throws before it runs a rule.
  Location location;

  bool is_built_in() const { return role < Role::User; }
  bool tries_all() const { return order == Order::LinearAll || order == Order::RandomAll; }
  bool is_random() const { return order == Order::Random || order == Order::RandomAll; }
};

/// MCAPL copies a module for each place that calls it, and each copy has a state of its own.
struct ModuleCopy {
  std::size_t module = 0;
  std::vector<std::size_t> rules;  ///< Those that it has not lost.
  /// The copy that each (rule, position of an action) enters.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> callees;
};

struct Program {
  explicit Program(Terms& terms) : names(terms) {}

  const Module& module_of(std::size_t copy) const { return modules[copies[copy].module]; }

  Names names;
  Knowledge knowledge;
  std::vector<Term> known_facts;  ///< Those of the sections called knowledge.
  std::vector<Module> modules;
  std::vector<ModuleCopy> copies;  ///< That of a built-in module has the module's index.
  std::vector<ActionRule> rules;
  std::vector<Specification> specifications;
  Correspondence correspondence;
  std::optional<std::size_t> init;
  std::optional<std::size_t> event;
  std::optional<std::size_t> main;  ///< A linked program has one.
};

/// What a step must know of the other GOAL programs in its system.
struct Company {
  std::size_t programs = 0;
  std::size_t with_internal_actions = 0;
  Correspondence correspondence;
};

/// Reads a .gl file. Reports to the diagnostics, or throws InputError.
Program parse(const Source& source, Diagnostics& diagnostics, Terms& terms);
/// A goal for each module, whose plans are its rules.
PlanLibrary plan_library_of(const Program& program, const Terms& terms);
Potential potential_of(const Program& program, Terms& terms);

}  // namespace doxa::bdi::goal
