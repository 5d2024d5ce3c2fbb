#pragma once

#include <map>
#include <set>

#include "doxa/lang/omas/specification.hpp"

namespace doxa::testing {

/// An open system over a finite stock of concrete names, straight from the definitions. It shares
/// only the parsed model with the product: every choice of every agent is tried, with every name.
class NaiveOpenSystem {
 public:
  enum class Status { Bounded, Unbounded, TooLarge };
  using World = std::set<omas::Tuple>;
  using Set = std::vector<char>;

  /// Gives up after trying `most_work` ways to make a step.
  NaiveOpenSystem(const omas::Specification& model, std::size_t stock_size, std::size_t most_work);

  Status status() const { return status_; }
  const std::vector<World>& states() const { return states_; }
  const std::set<std::size_t>& successors(std::size_t state) const { return successors_[state]; }
  bool is_initial(std::size_t state) const { return state < initial_count_; }

  /// For CTL with quantifiers and knowledge, under the model's fairness.
  bool satisfies(const Formula& formula);
  /// The states where such a formula is true, and those that meet each fairness condition.
  Set where(const Formula& formula);
  const std::vector<Set>& fairness() const { return fairness_; }

 private:
  Set label(const Formula& formula, const SlotValues& assignment);
  Set label_anew(const Formula& formula, SlotValues assignment);
  Set known(const std::vector<Individual>& agents, const Set& fact) const;
  Set before(const Set& goal) const;
  Set until(const Set& way, const Set& goal) const;
  Set for_ever(Set way) const;

  const omas::Specification& model_;
  Status status_ = Status::Bounded;
  std::vector<World> states_;
  std::vector<World> with_sights_;
  std::vector<std::set<Individual>> domains_;
  std::vector<std::set<std::size_t>> successors_;
  std::size_t initial_count_ = 0;
  std::vector<Set> fairness_;
  Set existing_;
  std::map<std::pair<const Formula*, SlotValues>, Set> labels_;
};

}  // namespace doxa::testing
