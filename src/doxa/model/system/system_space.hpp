#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "doxa/model/partitioned.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa {

/// A value for each variable, by VariableId. In a state, inputs are at the low end of their range.
using Valuation = std::vector<Value>;

/// How one step came about.
struct Firing {
  std::size_t transition = 0;
  Valuation before;  ///< With the inputs that were chosen.
  Valuation after;
  std::vector<std::size_t> commands;  ///< The one that each block fired.
};

/// Lets a language tell a run its own way. An empty member leaves the plain telling.
struct SystemNarrator {
  std::function<StepStory(const Valuation&)> start;
  std::function<StepStory(const Firing&)> step;
  std::function<std::vector<Deed>(const Valuation&)> stop = {};
};

/// A System compiled to the next-state view. The system must outlive it, and may gain atoms, but
/// nothing else, until the first stepper is made.
class SystemSpace : public StateSpace, public PartitionSource {
 public:
  explicit SystemSpace(const System& system, SystemNarrator narrator = {});
  ~SystemSpace() override;

  std::size_t width() const override;
  Traits traits() const override;
  std::vector<std::string> agents() const override;
  std::unique_ptr<Stepper> stepper() const override;
  std::unique_ptr<Narrator> narrator() const override;
  std::unique_ptr<Partitioned> partitioned() const override;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace doxa
