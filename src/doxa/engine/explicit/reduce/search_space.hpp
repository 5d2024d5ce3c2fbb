#pragma once

#include <memory>
#include <optional>

#include "doxa/engine/explicit/reduce/recoded_space.hpp"
#include "doxa/model/engine.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::explicit_engine {

/// The space that is searched in place of a model's own: compressed if its states are long and, on
/// request, reduced in every way that is sound for the task's formulas.
class SearchSpace {
 public:
  enum class Reduce { No, Yes };

  SearchSpace(const Task& task, Reduce reduce);
  SearchSpace(const SearchSpace&) = delete;
  SearchSpace& operator=(const SearchSpace&) = delete;

  bool is_reduced() const { return !reductions_.empty(); }

  /// Runs `search` on the space. What it tells the task's observer is first put in terms of the
  /// model's own space.
  void run(const Task& task,
           const std::function<void(const Task&, const StateSpace&)>& search) const;

 private:
  class Translator;
  void wrap(std::optional<RecodedSpace> layer);

  const StateSpace& model_space_;
  std::optional<System> reduced_system_;
  std::optional<SystemSpace> reduced_space_;
  std::vector<std::unique_ptr<RecodedSpace>> layers_;  ///< The innermost first.
  const StateSpace* space_;
  std::vector<std::string> reductions_;
  bool is_symmetric_ = false;
};

}  // namespace doxa::explicit_engine
