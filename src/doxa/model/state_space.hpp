#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/random.hpp"
#include "doxa/logic/formula.hpp"
#include "doxa/model/plan_library.hpp"
#include "doxa/model/step_list.hpp"
#include "doxa/model/story.hpp"
#include "doxa/model/truth.hpp"

namespace doxa {

class Narrator;

/// One thread's access to a state space, with that thread's scratch space and caches. All steppers
/// of a space agree on what the words of a state mean: two states are equal if their words are.
class Stepper {
 public:
  explicit Stepper(std::size_t width) : listed_(width), width_(width) {}
  virtual ~Stepper() = default;

  std::size_t width() const { return width_; }

  virtual void initial_states(StepSink& sink) = 0;
  /// Lists the choices of `state`, in an order that does not depend on interned ids. A state that
  /// ends a run lists none, whatever StateSpace::Traits::stops_repeat says.
  virtual void expand(const Word* state, StepSink& sink) = 0;
  /// Unknown only if evaluating the atom is itself a fault.
  virtual Truth evaluate(const Word* state, AtomId atom) = 0;
  /// Of a closed first-order formula, in a language that has quantifiers.
  virtual Truth evaluate_quantified(const Word* /*state*/, const Formula& /*formula*/) {
    return Truth::Unknown;
  }
  /// Appends what `agent` sees. It cannot tell apart two states for which this is equal.
  virtual void view(const Word* state, AgentId agent, std::vector<Word>& seen);

  // The next four work by listing. A model with too many states to list overrides them.

  /// Nothing if there is no initial state.
  virtual std::optional<State> sample_initial(Random& random);
  /// Writes a random successor to `next`, or returns false if there is none. By default choices are
  /// uniform and outcomes follow their weights. Hazards met on the way go to `hazards`.
  virtual bool sample_step(const Word* state, Random& random, Word* next,
                           std::vector<Hazard>& hazards);
  virtual bool is_initial(const Word* state);
  virtual bool is_step(const Word* from, const Word* to);
  /// Whether `state` has no successor, and no fault or cutoff that could hide one.
  virtual bool is_stop(const Word* state);

 private:
  const StepList& list_steps(const Word* state);
  const StepList& list_initial_states();

  StepList listed_;
  std::size_t width_;
};

/// The value of a closed first-order formula.
Truth evaluate(const Formula& formula, const Word* state, Stepper& stepper);

/// The next-state view of a model, which every language gives.
class StateSpace {
 public:
  struct Traits {
    /// A state without successors repeats for ever. Otherwise its run is finite.
    bool stops_repeat = false;
    /// A reachable state without successors deserves a warning.
    bool warn_of_stops = false;
    bool has_views = false;
    /// Each choice names every agent's move, so that strategies have a meaning.
    bool is_game = false;
    bool has_probabilities = false;
    /// findings() has more to say after a complete exploration, so a check goes on with one.
    bool has_findings = false;
    /// How sample_step() picks, for the report of an estimate.
    std::string scheduler = "each step is chosen uniformly among those that are enabled";
    /// describe_change() leaves out facts that do change, so its results do not add up to a state.
    bool omits_changes = false;
    bool has_costs = false;
    /// No step can meet a fault or an overflow. Of a System, its transitions tell.
    bool is_faultless = false;
  };

  virtual ~StateSpace() = default;

  /// Words in a state; at least 1.
  virtual std::size_t width() const = 0;
  virtual Traits traits() const = 0;
  /// Names by AgentId.
  virtual std::vector<std::string> agents() const { return {}; }
  /// Called only once every formula has been read, so that all atoms are known.
  virtual std::unique_ptr<Stepper> stepper() const = 0;
  /// Throws InternalError for a space that only a search sees.
  virtual std::unique_ptr<Narrator> narrator() const;

  /// What the steppers, all since destroyed, saw while they expanded states. `complete` says that
  /// they expanded every reachable state, and met no fault or cutoff.
  virtual std::vector<Finding> findings(bool /*complete*/) const { return {}; }
  /// Why the space may be endless, after a search that a limit ended. Empty if nothing suggests it.
  virtual std::string explain_growth() const { return {}; }
  /// One for each BDI program that its agents run.
  virtual std::vector<PlanLibrary> plan_libraries() const { return {}; }
};

}  // namespace doxa
