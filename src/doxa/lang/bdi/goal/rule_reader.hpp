#pragma once

#include "doxa/lang/bdi/goal/prolog_reader.hpp"

namespace doxa::bdi::goal {

/// Reads the contents of a module's `program` section into the unlinked program.
class RuleReader {
 public:
  RuleReader(TokenCursor& tokens, PrologReader& prolog, Terms& terms, UnlinkedProgram& unlinked,
             std::size_t module)
      : tokens_(tokens), prolog_(prolog), terms_(terms), unlinked_(unlinked), module_(module) {}

  /// Up to and including the closing brace.
  void read(std::span<const std::string_view> parameters);

 private:
  void macro();
  /// `outer` has the variables of the parameters and of the conditions around the rule.
  void rule(std::size_t owner, std::set<Term> outer);
  Condition listing(const std::set<Term>& outer);
  Term list_variable();
  Action nested_rules(const std::set<Term>& outer);
  Action action();
  Action own_action();
  Action message();

  TokenCursor& tokens_;
  PrologReader& prolog_;
  Terms& terms_;
  UnlinkedProgram& unlinked_;
  std::size_t module_;
};

}  // namespace doxa::bdi::goal
