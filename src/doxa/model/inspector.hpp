// What a model may add so that the built-in checks work on it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "doxa/model/checks.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// A step, with how it came about.
struct InspectedStep {
  State next;
  /// Steps of a state that have the same number differ only by what is drawn: a random number, say,
  /// or the order of a hash table. Others differ by the order of steps.
  std::uint64_t order = 0;
  bool is_drawn = false;
  std::vector<Defect> defects;
};

/// Something that holds an agent up. It is a defect if it lasts in every run from some state on.
struct Wait {
  std::uint64_t identity = 0;  ///< The same for as long as it lasts, in this process.
  Defect defect;
};

/// What a run that stays in a state has come to, without what only the runtime's bookkeeping
/// decides, such as ids.
struct FinalFacts {
  struct Item {
    Fact fact;
    std::string subject;  ///< As in Defect.
    auto operator<=>(const Item&) const = default;
  };

  std::vector<Item> items;    ///< Sorted.
  bool is_cut_short = false;  ///< The agents were stopped wherever they happened to be.

  auto operator<=>(const FinalFacts&) const = default;
};

/// One thread's view of a space for the checks.
class Inspector {
 public:
  virtual ~Inspector() = default;

  virtual Stepper& stepper() = 0;
  /// The mishaps that come before the first state.
  virtual std::vector<Defect> defects_of_start() = 0;
  /// Those who can take a step, such as agents.
  virtual std::vector<Word> movers(const Word* state) = 0;
  /// The place in the model's text that a mover has got to, the same for copies of a program.
  virtual std::uint64_t site_of(const Word* state, Word mover) = 0;
  /// Over all movers, the steps of Stepper::expand() and its hazards other than mishaps. Appends.
  virtual void list_steps(const Word* state, Word mover, std::vector<InspectedStep>& steps,
                          std::vector<Hazard>& hazards) = 0;

  /// GroupStepper::forget() must keep the final facts, and the number and order of the waits.
  virtual std::vector<Wait> waits(const Word* state) = 0;
  virtual FinalFacts final_facts(const Word* state) = 0;
  /// Whether something is due at a later time, and the model lets no time pass in this state. A run
  /// that stays in such states tells nothing of what lasts for ever.
  virtual bool holds_up_time(const Word* /*state*/) { return false; }

  /// The steps of all movers.
  std::vector<InspectedStep> all_steps(const Word* state) {
    std::vector<InspectedStep> steps;
    std::vector<Hazard> hazards;
    for (const Word mover : movers(state)) {
      list_steps(state, mover, steps, hazards);
    }
    return steps;
  }
};

/// A second base class for a Model.
class CheckSource {
 public:
  virtual ~CheckSource() = default;

  /// Makes its steps report every mishap, and returns the checks that mean something for it. Called
  /// before any step is computed. The other members are called only if it has returned some.
  virtual std::vector<Check> begin_checks() = 0;
  virtual std::unique_ptr<Inspector> inspector() const = 0;
  /// A switch of the language that leaves only the runs with a realistic timing. Empty if it would
  /// change nothing.
  virtual std::string timing_flag() const { return {}; }
  /// Arguments that would make the space smaller, such as "robot=2".
  virtual std::vector<std::string> ways_to_shrink() const { return {}; }
};

/// The model must have built-in checks.
inline const CheckSource& check_source_of(const Model& model) {
  return dynamic_cast<const CheckSource&>(model);
}

}  // namespace doxa
