#pragma once

#include "doxa/lang/bdi/goal/queries.hpp"

namespace doxa::bdi::goal {

/// Changes the beliefs and goals of an agent. Goals are tested only where MCAPL tests them.
class Reviser {
 public:
  Reviser(const Program& program, const Context& context)
      : program_(program), names_(program.names), context_(context), terms_(context.terms) {}

  void take_in(Mind& mind, const Input& input) const;
  /// Adds the facts, rules and goals of a module, by its index in Program::modules.
  void enter(Mind& mind, std::size_t module) const;
  /// An insert or a delete, as (values, changes). Returns that with what the deletions have bound.
  Term update(Mind& mind, Term instance) const;
  void apply_postcondition(Mind& mind, Term changes) const;
  void adopt(Mind& mind, Term literal) const;
  void drop(Mind& mind, Term literal) const;
  void drop_achieved(Mind& mind) const;

 private:
  bool believes(const Mind& mind, Term literals) const;
  void add_belief(Mind& mind, Term literal) const;
  void add_goal(Mind& mind, Term literals) const;
  void hear_own(Mind& mind, Term force, Term content) const;
  void require_fact(Term literal, std::string_view use) const;

  const Program& program_;
  const Names& names_;
  const Context& context_;
  Terms& terms_;
};

}  // namespace doxa::bdi::goal
