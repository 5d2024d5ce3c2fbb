#pragma once

#include <vector>

#include "doxa/model/bulk_stepper.hpp"
#include "doxa/model/system/lanes/lane_program.hpp"

namespace doxa::interpreter {

/// Runs a LaneProgram. Each thread has its own.
class LaneStepper final : public BulkStepper {
 public:
  explicit LaneStepper(const LaneProgram& program);

  bool expand_all(const Word* states, std::size_t count, BulkSteps& steps) override;
  bool evaluate_all(const Word* states, std::size_t count, AtomId atom, std::uint64_t* sure,
                    std::uint64_t* possible) override;

 private:
  /// Leaves the outcomes of each 64 states, one after another, in `outcomes_`.
  void test_all(const Line& line, const Word* states, std::size_t count);
  /// Writes the positions of the states that have an outcome of the guards, and returns their end.
  std::uint32_t* list_states_with(std::size_t outcome, std::uint32_t* positions) const;
  /// Gives each successor its place, and returns the most that one state has.
  std::size_t plan_successors(std::size_t count);
  template <std::size_t FixedWidth>
  void fire(const Line& update, const Word* states, std::span<const std::uint32_t> positions);
  void drop_rejected();
  void list_hazards();

  const LaneProgram& program_;
  std::vector<LaneRegister> registers_;
  std::vector<std::uint64_t> outcomes_;
  std::vector<std::uint32_t> enabled_;  ///< For each update in turn, the states that enable it.
  std::vector<std::size_t> enabled_ends_;
  std::vector<std::uint32_t> next_place_;  ///< By state.
  // The first `listed_` of these two are in use.
  std::vector<Word> successors_;
  std::vector<std::uint32_t> sources_;
  std::size_t listed_ = 0;
  bool some_rejected_ = false;
  std::vector<BulkSteps::Report> hazards_;
};

}  // namespace doxa::interpreter
