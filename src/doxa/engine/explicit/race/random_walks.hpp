#pragma once

#include <memory>
#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/engine/explicit/labelling/labeller.hpp"
#include "doxa/model/engine.hpp"
#include "doxa/model/partitioned.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {

/// Answers those of a task's properties that one run of the model can settle. It never ends.
class RandomWalks {
 public:
  RandomWalks(Task task, const Partitioned& partitioned);

  /// Takes one walk. Throws Stopped.
  void advance();
  std::uint64_t steps_taken() const { return steps_taken_; }

 private:
  /// The states of a walk, each once, and the steps between them.
  struct Walk {
    explicit Walk(std::size_t width) : states(width) {}
    StateStore states;
    std::vector<std::vector<StateId>> successors;
    StateId stop = no_state;
  };

  void take_walk(Walk& walk, std::size_t length);
  GroupId pick(Random& random);
  void judge(const Walk& walk);
  std::optional<Answer> answer_on(const Graph& graph, const Formula& formula,
                                  std::optional<Labeller>& unfair, std::optional<Labeller>& fair);

  Task task_;
  bool is_fairness_feasible_;
  std::vector<std::vector<Formula>> conjuncts_;  ///< By property.
  Observed observed_;
  std::unique_ptr<GroupStepper> groups_;
  Explorer explorer_;  ///< It only lends its stepper to the labellers.
  LabellingContext unfair_;
  LabellingContext fair_;
  StepList starts_;
  StepList steps_;
  std::vector<GroupId> enabled_;
  std::vector<std::uint64_t> weights_;  ///< By group.
  std::uint64_t walks_ = 0;
  std::uint64_t steps_taken_ = 0;
};

}  // namespace doxa::explicit_engine
