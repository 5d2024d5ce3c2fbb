#pragma once

#include <map>

#include "doxa/lang/labs/storage.hpp"
#include "doxa/model/model.hpp"

namespace doxa::labs {

/// Turns the predicates of a program into the initial states and the atoms of its system.
class Predicates {
 public:
  /// Sets System::initial.
  Predicates(const Storage& storage, const Options& options);

  /// False only in an initial state whose assumptions go wrong. No step leaves such a state.
  Expr started_well() const { return storage_.graph().negate(bad_start_); }
  /// Adds the transition that reports those faults, if there can be any.
  void add_start_hazards();

  Formula atom(const Term& predicate);
  /// See Vocabulary.
  std::optional<std::string> hint_if_impossible(AtomId atom) const;
  Property property(const Claim& claim, Diagnostics& diagnostics);

 private:
  void assume(const Term& predicate, std::vector<Expr>& initial);
  SystemAtom compile(const Term& predicate);
  Formula add_atom(SystemAtom atom, std::string text);
  /// A quantifier over no agent, in terms of an atom that says that there is one.
  Formula about_nobody(const Term& quantifier);
  /// The predicate where `condition`, spelt `when`, holds, and true elsewhere.
  Formula atom_when(Expr condition, const std::string& when, const Term& predicate);
  /// The predicate, but true beyond the step bound if runs go on past it.
  Formula bounded_atom(const Term& predicate);
  Expr steps_at_most(Value count);

  void make_eventually(const Claim& claim, Property& property);
  void make_last_state(const Claim& claim, Property& property);
  void make_fairly(const Claim& claim, Property& property);
  void make_between(const Claim& claim, Property& property);

  const Storage& storage_;
  Options options_;
  Expr bad_start_ = Expressions::no;
  std::vector<GuardedHazard> start_hazards_;
  std::map<AtomId, std::string> absent_types_;
};

}  // namespace doxa::labs
