#pragma once

#include <optional>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"
#include "doxa/model/model.hpp"

namespace doxa::bdi::goal {

/// The first two are spelt with both sorts of quote, so that no program can write them.
struct Names {
  explicit Names(Terms& table) : terms(table) {}

  Terms& terms;

  /// The test (variables, query, goal): `goal` is one of those in focus, and entails the query.
  Term entailed = terms.atom("'goal\"");
  /// The test (list, the same without repeats).
  Term distinct = terms.atom("'distinct\"");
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
};

/// `head { pre { … } post { … } }`
struct Specification {
  Term head = no_term;
  Term precondition = known::succeed;
  Term update = no_term;  ///< (literals to delete, literals to insert)
  bool internal = false;
  std::size_t module = 0;
};

enum class Recipients { Named, Self, All, AllOther, Some, SomeOther };

struct Action {
  /// The parser makes every call `Specified`; linking tells the calls of modules apart.
  enum class Kind { Update, Adopt, Drop, Send, SendOnce, Print, Specified, Call, Nested, Exit };

  Kind kind = Kind::Specified;
  /// An update as in a Specification, the literals of a goal, a query to drop goals by,
  /// (receiver, force, content), or the call as it is written.
  Term term = known::none;
  Recipients recipients = Recipients::Named;
  std::size_t module = 0;                   ///< Of a Call or Nested.
  std::vector<std::size_t> specifications;  ///< Of a Specified.
  Location location;
};

/// A mental state condition, as a query of the beliefs.
struct Condition {
  Term query = known::succeed;
  /// Its positive tests of goals, which a module may focus on: a list of (goal, query), and of such
  /// lists for the macros.
  Term goal_tests = known::nil;
};

/// Variables are numbered through a rule and those nested in it, after the module's parameters.
struct ActionRule {
  bool for_all = false;
  Condition condition;
  /// What the actions get of a solution: variable n in place n, or `none` if they cannot mention
  /// it.
  Term kept = known::tuple;
  std::vector<Action> actions;
  std::size_t module = 0;  ///< The named module that it is written in.
  Location location;
};

enum class Role { Init, Event, Main, User, Nested };
enum class Order { Linear, LinearAll, Random, RandomAll };
enum class Exit { Always, Never, NoGoals, NoAction };
enum class Focus { None, New, Select, Filter };

/// A module, or the rules between the braces of another rule.
struct Module {
  Role role = Role::User;
  Term head = known::none;
  Order order = Order::Linear;
  Exit exit = Exit::Always;
  Focus focus = Focus::None;
  std::vector<Term> beliefs;
  std::vector<Term> goals;  ///< Each is a tuple of literals.
  std::vector<std::size_t> rules;
  Location location;
};

struct Program {
  explicit Program(Terms& terms) : names(terms) {}

  Names names;
  Rules knowledge;     ///< What goals are read with.
  Rules belief_rules;  ///< The knowledge, the rules among the beliefs, and the macros.
  std::vector<Module> modules;
  std::vector<ActionRule> rules;
  std::vector<Specification> specifications;
  std::optional<std::size_t> init;
  std::optional<std::size_t> event;
  std::optional<std::size_t> main;  ///< Linking adds an empty one if need be.
};

/// Reads a .gl file and those that it imports. Reports to the diagnostics, or throws InputError.
Program parse(const Source& source, const LoadRequest& request, Terms& terms);
/// A goal for each module, whose plans are its rules.
PlanLibrary plan_library_of(const Program& program, const Terms& terms);
Potential potential_of(const Program& program, Terms& terms);

}  // namespace doxa::bdi::goal
