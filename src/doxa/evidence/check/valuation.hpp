#pragma once

#include <map>
#include <unordered_map>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/relational.hpp"

namespace doxa::html {

/// A position in one of the traces of some evidence.
struct Site {
  std::size_t trace = 0;
  std::size_t position = 0;
};

/// What the traces of some evidence show of a formula, with no further search. Where they do not
/// settle it, as for "some run reaches p" on a run that does not, the value is Unknown.
class EvidenceValues {
 public:
  using Values = std::vector<Truth>;

  /// For a relational space, `stepper` is a RelationalStepper that does not reduce.
  EvidenceValues(const std::vector<Trace>& traces, const StateSpace& space, Stepper& stepper);

  const std::vector<Trace>& traces() const { return traces_; }
  /// By trace and position.
  const std::vector<Values>& of(const Formula& formula);
  Truth at(const Formula& formula, Site site);

  /// The same state on each trace that goes another way from it.
  std::vector<Site> branches_from(Site site) const;
  /// The states of other traces that the agents of `knowledge` cannot tell from this one.
  std::vector<Site> doubts_from(const Formula& knowledge, Site site) const;

  /// Who or what makes a first-order quantifier fail here or, for "some", succeed.
  std::optional<Individual> deciding_individual(const Formula& quantifier, Site site);
  /// The values of what stands under `quantifier`, where its variable is `individual`.
  EvidenceValues& under(const Formula& quantifier, Individual individual);
  std::string name_of(Individual individual) const {
    return shared_->relations->name_of(individual);
  }

 private:
  /// What is the same under every assignment.
  struct Shared {
    std::vector<std::string> agents;
    const RelationalSpace* relations = nullptr;
    bool stops_repeat = false;
    std::size_t effort = 0;
  };

  EvidenceValues(const EvidenceValues& outer, const SlotValues& assignment);

  RelationalStepper& relational_stepper() const {
    return static_cast<RelationalStepper&>(stepper_);
  }
  Scene scene_at(Site site) const {
    return {traces_[site.trace].states[site.position].front(), assignment_};
  }
  Truth of_first_order(const Formula& quantifier, Site site, std::optional<Individual>& decider);
  std::vector<AgentId> knowers(const Formula& knowledge, Site site) const;
  Values on_trace(const Formula& formula, std::size_t trace);
  Values of_connective(const Formula& formula, std::size_t trace);
  Values of_path(const Formula& formula, std::size_t trace);
  Values of_quantifier(const Formula& formula, std::size_t trace);
  void spread_over_links(const Formula& formula, std::vector<Values>& values);
  bool confuses(const Formula& knowledge, const TraceLink& link) const;

  const std::vector<Trace>& traces_;
  Stepper& stepper_;
  std::shared_ptr<Shared> shared_;
  SlotValues assignment_{};
  std::map<SlotValues, std::unique_ptr<EvidenceValues>> inner_;
  std::unordered_map<Formula, std::vector<Values>, FormulaHash> known_;
};

/// The operator on one run inside a CTL operator: G for AG and EG. Any other is returned as it is.
Op path_operator_of(Op op);

}  // namespace doxa::html
