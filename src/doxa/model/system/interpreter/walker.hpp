#pragma once

#include <vector>

#include "doxa/model/system/interpreter/expander.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::interpreter {

/// Draws and recognises single states and steps, however many there are. It guesses first, then
/// lists if there is little to list, and asks a SAT solver last.
class Walker {
 public:
  Walker(const CompiledSystem& compiled, Machine& machine, Search& search, Expander& expander);

  std::optional<State> sample_initial(Random& random);
  bool sample_step(const Word* state, Random& random, Word* next, std::vector<Hazard>& hazards);
  /// The transition of some step from `from` to `to`. Its inputs are left in the machine's frame.
  std::optional<std::size_t> find_step(const Word* from, const Word* to);
  /// The same for the choice that Expander lists at `index`.
  std::optional<std::size_t> find_choice(const Word* state, std::size_t index);
  /// How the choice in the frame leads to `target`, or if that is null, to its first outcome.
  std::optional<Firing> firing(std::size_t transition, const Word* target);

 private:
  void start(const Word* state);
  bool draw_step(Random& random, Word* next);
  bool guess_step(Random& random, Word* next);
  bool draw_inputs(std::size_t transition, Random& random);
  bool find_inputs(std::size_t transition, const Word* target, Random& random);
  bool solve_inputs(std::size_t transition, const Word* target, Random& random);
  bool leads_to(const CompiledTransition& transition, const Word* target);

  const CompiledSystem& compiled_;
  Machine& machine_;
  Search& search_;
  Expander& expander_;
  std::size_t width_;
  std::vector<double> sizes_;  ///< By transition: the product of its inputs' ranges.
  bool must_weigh_ = false;    ///< There are several transitions, and some have inputs.
  std::vector<std::uint32_t> candidates_;
  std::vector<double> running_sizes_;
};

}  // namespace doxa::interpreter
