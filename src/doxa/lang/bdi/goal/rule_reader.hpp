#pragma once

#include <optional>

#include "doxa/lang/bdi/goal/condition_reader.hpp"

namespace doxa::bdi::goal {

/// Reads the contents of a module's `program` section into the unlinked program.
class RuleReader {
 public:
  RuleReader(TokenCursor& tokens, PrologReader& prolog, UnlinkedProgram& unlinked)
      : tokens_(tokens),
        prolog_(prolog),
        conditions_(tokens, prolog, unlinked),
        program_(unlinked.program),
        terms_(program_.names.terms) {}

  /// Up to and including the closing brace.
  void read(std::size_t module);

 private:
  void rule(std::size_t owner);
  void heading(ActionRule& made, const Module& module);
  Term list_variable();
  void name_variables(ActionRule& made);
  Action nested_rules();
  Action action();
  Action own_action();
  Action goal_action(Action::Kind kind);
  Action message();

  /// What MCAPL throws on in the rule that is being read.
  struct Flaws {
    std::optional<Location> loses_rule;
    std::optional<Location> bad_goal_action;
  };

  TokenCursor& tokens_;
  PrologReader& prolog_;
  ConditionReader conditions_;
  Program& program_;
  Terms& terms_;
  Flaws flaws_;
  bool is_nested_ = false;
};

}  // namespace doxa::bdi::goal
