#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "doxa/model/model.hpp"

namespace doxa {

/// The same model once more, as a System, for a language whose own states are terms. Its states
/// answer one to one to those of the original, with the same steps and the same atoms, unless it
/// reports a cutoff. Symbolic engines check the twin, and the original tells their evidence.
class Twin : public Model {
 public:
  virtual const Model& original() const = 0;
  virtual State original_state(const State& own) const = 0;

  /// A *probe* is a condition on one state. The original's findings say which can be reached.
  virtual std::vector<Formula> probes() const = 0;
  /// For each probe, what the steppers of the original have seen in this process. `complete` is as
  /// for StateSpace::findings().
  virtual std::vector<Truth> probes_seen(bool complete) const = 0;
  /// Adds to those what a few random runs show.
  virtual void look_around() const = 0;
  /// Also lets the original know what was reached.
  virtual std::vector<Finding> findings(std::span<const Truth> reached) const = 0;
};

/// Says what keeps a model from having a twin, in words that can follow "since".
class NoTwin : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A second base class for a Model that has no system() of its own.
class TwinSource {
 public:
  virtual ~TwinSource() = default;
  /// The model must outlive it. Throws NoTwin, or Stopped.
  virtual std::unique_ptr<Twin> twin(Budget& budget) const = 0;
};

inline const TwinSource* twin_source_of(const Model& model) {
  return dynamic_cast<const TwinSource*>(&model);
}

}  // namespace doxa
