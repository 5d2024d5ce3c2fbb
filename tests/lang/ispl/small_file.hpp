#pragma once

#include <string>

#include "support/checking.hpp"

namespace doxa::testing {

/// A small valid ISPL file, in which a test replaces one part.
struct SmallFile {
  std::string observed = "seen";
  std::string variables;
  std::string protocol = "Other : {a};";
  std::string evolution = "x = x if x = 0;";
  std::string atoms = "p if P.x = 12; q if P.y = 0; r if P.z = 1;";
  std::string initial = "P.x = 12 and P.y = 3 and P.z = 0";
  std::string formulas = "p;";

  std::string text() const {
    return "Agent Environment Obsvars: shown : {on}; end Obsvars\n"
           "Vars: seen : 1..1; hidden : 1..1; end Vars\n"
           "Actions = {}; Protocol: end Protocol Evolution: end Evolution end Agent\n"
           "Agent P Lobsvars = {" +
           observed + "}; Vars: x : 0..15; y : 0..15; z : 0..1; " + variables +
           " end Vars\nActions = {a, b}; Protocol: " + protocol +
           " end Protocol\nEvolution: " + evolution + " end Evolution end Agent\nEvaluation " +
           atoms + " end Evaluation\nInitStates " + initial +
           "; end InitStates\nGroups g = {P}; end Groups\nFormulae " + formulas + " end Formulae\n";
  }
  Checked check(const Settings& settings = {}) const {
    return check_text("small.ispl", text(), settings);
  }
  Checked lint() const { return lint_text("small.ispl", text()); }
};

}  // namespace doxa::testing
