#pragma once

#include <span>
#include <vector>

#include "doxa/engine/explicit/reduce/reduction.hpp"

namespace doxa::explicit_engine {

/// Keeps track, in a few more words of a state, of the duties that a run has met. A run is fair if
/// and only if is_complete() holds infinitely often. For one thread.
class DutyRoster {
 public:
  DutyRoster(const Reduction& reduction, std::size_t agents);

  /// 0 if there are no duties.
  std::size_t width() const { return width_; }
  bool is_complete(const Word* roster) const { return roster[0] == shifts_.size(); }

  /// Starts over in this state.
  void begin(const Word* state, Stepper& stepper, Word* roster) const;
  /// A step of `mover` has led to `state`.
  void note_step(GroupId mover, const Word* state, Stepper& stepper, Word* roster) const;

  /// By agent: 1 if the roster waits for it. Empty if it waits for none that can be renamed.
  std::span<const Word> marks(const Word* roster);
  void rename(const Word* roster, const Permutation& renaming, Word* renamed) const;

 private:
  /// The duties of one kind for the members of a class, or a lone duty.
  using Shift = std::vector<Duty>;

  void open_shift(Word* roster) const;
  void strike_off(std::optional<GroupId> mover, const Word* state, Stepper& stepper,
                  Word* roster) const;

  std::vector<Shift> shifts_;
  std::vector<std::size_t> places_;  ///< By agent, within its class.
  std::size_t width_ = 0;
  std::vector<Word> marks_;
};

}  // namespace doxa::explicit_engine
