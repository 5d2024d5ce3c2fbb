#pragma once

#include <optional>
#include <span>
#include <string>

#include "doxa/logic/formula.hpp"
#include "doxa/model/truth.hpp"

namespace doxa {

/// Why a formula is true only because nothing was there to check.
struct Vacuity {
  enum class Kind {
    NoInitialState,
    NoFairRun,
    EveryRunStops,
    SomeRunsStop,
    UnfairStates,  ///< It is false once the states that start no fair run count too.
    NobodyAtStart,
    ImpossibleAtom,
  };

  Kind kind = Kind::NoInitialState;
  std::string atom = {};  ///< For ImpossibleAtom, as is the next.
  std::string hint = {};

  auto operator<=>(const Vacuity&) const = default;
};

/// What an engine knows of the part of a model on which it has found a formula to be true.
class VacuityProbe {
 public:
  virtual ~VacuityProbe() = default;

  virtual bool has_initial_state() = 0;
  virtual bool is_fair() = 0;
  /// Whether an endless run, and a fair one, starts in some initial state.
  virtual Truth has_endless_run() = 0;
  /// False if a fair run surely starts in every known state.
  virtual bool may_drop_states() = 0;
  /// Whether a run is known to end in a state that does not repeat.
  virtual bool has_stops() = 0;
  /// The formula's value if no state is dropped: where no fair run starts, every run is fair. With
  /// `idles`, a run that stops also repeats its last state.
  virtual Truth strict_value(const Formula& formula, bool idles) = 0;
};

struct VacuityFinding {
  bool is_sure = true;  ///< Otherwise more of the model must be seen before anything is answered.
  std::optional<Vacuity> cause = {};
};

/// For the conjuncts of a formula that is true.
VacuityFinding find_vacuity(std::span<const Formula> conjuncts, VacuityProbe& probe);

}  // namespace doxa
