#pragma once

#include "doxa/base/budget.hpp"
#include "doxa/lang/omas/specification.hpp"

namespace doxa::omas {

/// One state, unpacked so that conditions can be evaluated in it.
class Situation {
 public:
  explicit Situation(const Specification& specification) : specification_(specification) {}

  void load(const Tuples& tuples);

  const Specification& specification() const { return specification_; }
  const Tuples& tuples() const { return tuples_; }
  /// The active domain: the active agents, and all that their facts mention.
  const std::vector<Individual>& domain() const { return domain_; }
  /// The active domain and the constants. Any other individual is fresh.
  const std::vector<Individual>& known() const { return known_; }
  bool is_known(Individual who) const { return is_known_[who]; }
  /// The fresh individuals that pins hold.
  const std::vector<Individual>& pinned_absent() const { return pinned_absent_; }
  bool exceeds_bound() const { return domain_.size() > specification_.bound; }

  std::span<const Tuple> agents() const { return tuples_of(tuples_, active_relation); }
  bool is_active(Individual who) const {
    return std::ranges::binary_search(tuples_, Tuple(active_relation, who));
  }
  /// All that the agents see beyond their facts.
  const Tuples& sights();
  /// Appends the agent's local state, which is empty if it is not active.
  void add_view(Individual agent, Tuples& view);

  /// The observed actions of the step that is being worked out.
  void set_deeds(const Tuples& deeds) { deeds_ = deeds; }
  /// The tuples of a fact, a sight or an observed action.
  std::span<const Tuple> extension(RelationId relation);

  /// Slots that the condition binds are overwritten.
  bool holds(const Formula& condition, SlotValues& assignment, Budget* budget = nullptr);
  bool holds(const Atom& atom, const SlotValues& assignment);

 private:
  void add_sights(const Behaviour& sight, std::size_t parameter, SlotValues& assignment);

  const Specification& specification_;
  Tuples tuples_;
  std::vector<Individual> domain_;
  std::vector<Individual> known_;
  IndividualSet is_known_;
  std::vector<Individual> pinned_absent_;
  Tuples sights_;
  bool has_sights_ = false;
  Tuples deeds_;
};

bool matches(Tuple tuple, const Atom& atom, const SlotValues& assignment);
/// The sight or deed of `self` with the behaviour's parameters.
Tuple tuple_for(const Behaviour& behaviour, const SlotValues& assignment);

}  // namespace doxa::omas
