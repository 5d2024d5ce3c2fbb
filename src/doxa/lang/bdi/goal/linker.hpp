#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/goal/program.hpp"

namespace doxa::bdi::goal {

/// A `#define` is a rule of the beliefs, whose extra last argument gives its tests of goals.
struct Macro {
  Term name = no_term;
  bool tests_goals = false;
};

/// A program while its files are read. The keys are signatures: "on/2".
struct UnlinkedProgram {
  explicit UnlinkedProgram(Terms& terms) : program(terms) {}

  Program program;
  std::vector<Term> known_facts;
  std::vector<Rule> known_rules;
  std::vector<Rule> believed_rules;
  std::map<std::string, Macro> macros;
  std::map<std::string, std::size_t> user_modules;
  std::map<std::string, Location> queried;
  std::set<std::string> defined;
  bool inserts_anything = false;        ///< Some update or goal is a bare variable.
  std::set<std::string_view> imported;  ///< The texts, since one file has many paths.
};

/// Resolves the calls, builds the rule bases, and reports what is called or asked but not defined.
Program link(UnlinkedProgram unlinked, Terms& terms, Diagnostics& diagnostics);

}  // namespace doxa::bdi::goal
