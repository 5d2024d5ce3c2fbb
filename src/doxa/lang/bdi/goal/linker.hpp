#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/goal/program.hpp"

namespace doxa::bdi::goal {

/// A `#define`. Its parameters are its first variables.
struct Macro {
  Term condition = known::succeed;
  std::vector<Term> names;  ///< As in an ActionRule.
};

struct NamedClause {
  Term head = known::none;
  Term body = known::succeed;
  std::vector<Term> names;  ///< As in an ActionRule.
  std::vector<Term> bound;  ///< The names of the variables that a proof by it can bind.
};

/// A program while its file is read. The keys are signatures: "on/2".
struct UnlinkedProgram {
  explicit UnlinkedProgram(Terms& terms) : program(terms) {}

  Program program;
  std::map<Term, std::vector<NamedClause>> clauses;  ///< By the name of the head.
  /// The names of each clause's variables, in the order of the modules and their clauses.
  std::vector<std::vector<Term>> clause_names;
  std::set<Term> asked_with_unnamed;  ///< The names of the predicates that get a `_`.
  std::map<std::string, Macro> macros;
  std::map<std::string, std::size_t> user_modules;
  std::map<std::string, std::size_t> specified;
  std::map<std::string, Location> queried;
  std::set<std::string> open_facts;  ///< Those with a `_`.
  std::set<std::string> defined;
  bool inserts_anything = false;  ///< Some update or goal is a bare variable.
};

/// Resolves the calls, builds the knowledge, and reports what is called or asked but not defined.
Program link(UnlinkedProgram unlinked, Terms& terms, Diagnostics& diagnostics);
/// Sets `captured` in the rules and specifications, and puts Names::captured in the clauses.
void find_captures(UnlinkedProgram& unlinked);
/// Puts Names::doubted before each nonvar that needs it. This and the next three follow
/// find_captures(), which adds MCAPL's own rules to the clauses.
void guard_nonvar(UnlinkedProgram& unlinked);
/// Fills in Program::correspondence.
void collect_correspondence(UnlinkedProgram& unlinked);
/// Puts Names::reused before each test that needs it.
void guard_open_facts(UnlinkedProgram& unlinked);
/// Puts Names::tied before each equation that needs it.
void guard_ties(UnlinkedProgram& unlinked);
/// Fills in Program::copies, once the calls are resolved.
void copy_modules(Program& program, Diagnostics& diagnostics);

}  // namespace doxa::bdi::goal
