#pragma once

#include <map>
#include <unordered_map>

#include "doxa/base/interner.hpp"
#include "doxa/evidence/data/details.hpp"
#include "doxa/model/relational.hpp"

namespace doxa {

/// The part of a model that some real paths cover, and what it shows of a formula with no search.
class Submodel {
 public:
  enum class Standard {
    Proof,  ///< What the paths prove.
    /// Also what no finite set of paths could prove, such as "on all runs" or "knows", unless these
    /// refute it. Whatever some run or state would show must be shown.
    Trust,
  };

  struct Setting {
    bool is_fair = false;  ///< Only the states that start a fair run count. Every loop is fair.
    Omissions omits = {};  ///< These are taken on trust too.
    /// Trusts a finite path that settles a formula only by reasoning, as any does `X p | X !p`.
    bool allows_reasoning = false;
  };

  /// For a relational space, the stepper is one that does not reduce.
  Submodel(std::span<const Path> paths, const StateSpace& space, Stepper& stepper,
           const Setting& setting);

  bool shows(const Formula& formula, bool value, Site site, Standard standard);
  /// What is proved, at a site or at each position of a path. The latter takes path formulas too.
  Truth at(const Formula& formula, Site site);
  std::vector<Truth> along(const Formula& formula, std::size_t path);
  /// Whether the state counts: under fairness, a fair run must start there.
  bool exists(Site site, Standard standard) const { return exists(node_at(site), standard); }
  /// Whether the agents of a knowledge operator cannot tell two states apart.
  bool confuses(const Formula& knowledge, Site one, Site other);

  /// Who or what is proved to make a first-order quantifier fail here or, for "some", succeed.
  std::optional<Individual> deciding_individual(const Formula& quantifier, Site site);
  /// The same paths, with `individual` for the quantifier's variable.
  Submodel& under(const Formula& quantifier, Individual individual);
  std::string name_of(Individual individual) const {
    return graph_->relations->name_of(individual);
  }

 private:
  /// Belnap's four values: each of true and false may be shown or not.
  struct Shown {
    bool yes = false;
    bool no = false;

    bool operator==(const Shown&) const = default;
    Shown operator!() const { return {no, yes}; }
    Shown operator&(Shown other) const { return {yes && other.yes, no || other.no}; }
    Shown operator|(Shown other) const { return {yes || other.yes, no && other.no}; }
    Truth truth() const { return yes == no ? Truth::Unknown : truth_of(yes); }
  };
  using Values = std::vector<Shown>;

  /// What follows the end of a finite run, for ever: its last state, with some claims flipped.
  struct Tail {
    static constexpr std::size_t bits = 6;  ///< Further claims share these.
    unsigned flips = 0;
    std::vector<Formula> claims = {};  ///< As they are met.
  };

  struct Run {
    std::span<const Word> nodes;
    std::optional<std::size_t> loop;
  };

  /// What is the same under every assignment. A node is a distinct state.
  struct Graph {
    Stepper& stepper;
    const RelationalSpace* relations;
    Setting setting;
    bool never_stops;
    Interner states;
    std::vector<std::vector<Word>> nodes;  ///< By path and position.
    std::vector<Run> runs;
    std::vector<bool> stops;
    std::vector<bool> endless;
    std::size_t effort = 0;
  };

  Submodel(std::shared_ptr<Graph> graph, const SlotValues& assignment)
      : graph_(std::move(graph)), assignment_(assignment) {}

  Word node_at(Site site) const { return graph_->nodes[site.trace][site.position]; }
  std::size_t size() const { return graph_->states.size(); }
  RelationalStepper& relational() const {
    return dynamic_cast<RelationalStepper&>(graph_->stepper);
  }
  bool is_endless(Word node, Standard standard) const;
  bool exists(Word node, Standard standard) const {
    return !graph_->setting.is_fair || is_endless(node, standard);
  }

  const Values& of(const Formula& formula, Standard standard);
  const Values& inside(const Formula& operand, Standard standard);
  const Values& unless_refuted(const Formula& formula);
  Values compute(const Formula& formula, Standard standard);
  Values of_quantifier(const Formula& quantifier, Standard standard);
  Values on_run(const Formula& formula, const Run& run, Tail* tail, Standard standard);
  std::vector<bool> with_run(const Formula& temporal, Standard standard);
  std::vector<bool> with_alternative(const Formula& formula, Standard standard);
  std::vector<const std::vector<Word>*> views_of(const Formula& knowledge);

  std::shared_ptr<Graph> graph_;
  SlotValues assignment_{};
  std::map<SlotValues, std::unique_ptr<Submodel>> inner_;
  std::unordered_map<Formula, Values, FormulaHash>
      known_[3];  ///< By Standard, and then what is not refuted.
  std::map<std::vector<AgentId>, std::vector<Word>> views_;
};

}  // namespace doxa
