#pragma once

#include "doxa/engine/explicit/labelling/accepted_run.hpp"
#include "doxa/engine/first_order/scene_graph.hpp"

namespace doxa::first_order_engine {

/// Finds the values of state formulas in scenes. A value other than Unknown is the value in the
/// infinite system, however little of it has been seen.
class SceneLabeller {
 public:
  using Truths = std::vector<Truth>;

  /// A reachable state, and an assignment under which it makes some agents doubt.
  struct Alternative {
    StateId state = explicit_engine::no_state;
    SlotValues assignment{};
  };

  SceneLabeller(Context& context, std::vector<Formula> fairness);
  /// Drops no state: where `fair` finds no fair run to start, every run is fair.
  SceneLabeller(SceneLabeller& fair, bool stops_repeat);

  Truths label(const Formula& formula, std::span<const Scene> scenes);
  Truth label(const Formula& formula, const Scene& scene) { return label(formula, {&scene, 1})[0]; }
  /// With fairness, whether a fair run starts in each scene. Without, every scene exists.
  Truths existence(std::span<const Scene> scenes);
  bool is_fair() const { return !fairness_.empty(); }

  /// Both are for a formula that has been found to have such a reason in the scene.
  Alternative doubt(const Formula& knowledge, const Scene& scene);
  RunOf<Word> witness(const Formula& temporal, const Scene& scene);  ///< Of packed scenes.

  /// The agents of a knowledge operator, or none if one of them is not active.
  std::vector<Individual> knowers(const Formula& knowledge, const Scene& scene);

 private:
  /// What is known of the scenes that give some agents one view.
  struct ViewClass {
    Truth known = Truth::Unknown;
    Alternative doubt;
  };
  using ViewClasses = std::unordered_map<Word, ViewClass>;
  class Products;

  Truths label_junction(const Formula& formula, std::span<const Scene> scenes);
  Truths label_quantifier(const Formula& formula, std::span<const Scene> scenes);
  Truths label_temporal(const Formula& formula, std::span<const Scene> scenes);
  Truths label_knowledge(const Formula& formula, std::span<const Scene> scenes);
  void settle_views(const Formula& formula, const Context::SlotTypes& types, ViewClasses& views);

  Context& context_;
  RelationalStepper& stepper_;
  std::vector<Formula> fairness_;
  bool stops_repeat_ = false;
  SceneLabeller* fair_ = nullptr;  ///< Set if no state is dropped.
  std::unique_ptr<SceneLabeller> without_fairness_;
  std::unordered_map<Formula, Truths, FormulaHash> temporal_;  ///< By packed scene.
  std::unordered_map<Formula, ViewClasses, FormulaHash> knowledge_;
};

unsigned slot_bound_by(const Formula& quantifier, const RelationalSpace& space);

}  // namespace doxa::first_order_engine
