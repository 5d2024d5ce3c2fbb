#pragma once

#include <optional>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/engine/sat/encoding/substitution.hpp"
#include "doxa/model/system/encoding.hpp"
#include "doxa/model/system/state_layout.hpp"

namespace doxa::sat_engine {

/// One bit of the state, by its place among all of them.
using Slot = std::uint32_t;

/// The value of each slot.
using Snapshot = std::vector<bool>;

/// A way to take a step. The new state is a function of the old one and of choices, which are all
/// the circuit's inputs that are no slots.
struct Move {
  struct Write {
    Slot slot = 0;
    Bit value;
  };

  Bit enabled;
  std::vector<Write> writes;
};

/// A System as bits and moves: the pattern from which every step of a path is copied.
class Machine {
 public:
  /// Where a slot lies in a variable.
  struct Place {
    VariableId variable = 0;
    std::uint32_t bit = 0;
  };

  Machine(const System& system, Budget& budget);

  const System& system() const { return encoding_.system(); }
  Encoding& encoding() { return encoding_; }
  Circuit& circuit() { return encoding_.circuit(); }
  Budget& budget() const { return budget_; }

  /// The circuit's input for each slot.
  const std::vector<Bit>& slots() const { return slots_; }
  const Place& place(Slot slot) const { return places_[slot]; }
  std::optional<Slot> slot_of(std::uint32_t gate) const;
  /// The slots that `agents` see between them, in rising order.
  std::vector<Slot> view(const std::vector<AgentId>& agents) const;

  Bit initial() const { return initial_; }
  /// The slot's value, if the initial condition states it outright.
  std::optional<bool> initial_value(Slot slot) const { return initial_values_[slot]; }
  /// The slot starts with a known value, and is never given another.
  bool is_frozen(Slot slot) const { return frozen_[slot]; }

  const std::vector<Move>& moves() const { return moves_; }
  /// Replaces a move in which one choice names what happens by a move for each of its values. That
  /// uncovers an interleaved system that was written as a synchronous one.
  void split_moves();

  /// Where a move is enabled for some choices. Nothing if that is too costly to work out.
  std::optional<Bit> can_move();
  /// The step by which a stop follows itself. Null if stops do not repeat, or cannot be told.
  const Move* repeat_of_stop();
  bool is_repeat_of_stop(const Move* move) const {
    return repeat_of_stop_ && move == &*repeat_of_stop_;
  }

  State pack(const Snapshot& snapshot) const;
  void store(Slot slot, bool value, State& state) const;

 private:
  void find_initial_values();
  void find_frozen_slots();
  Move encode_move(const Transition& transition);
  Bit encode_block(const Block& block, std::vector<Move::Write>& writes);
  std::optional<std::vector<Move>> cases_of(const Move& move, VariableId input);
  std::optional<Bit> for_some_choices(Bit condition);

  Encoding encoding_;
  StateLayout layout_;
  Budget& budget_;
  Substitution cofactor_;
  std::vector<Bit> slots_;
  std::vector<Place> places_;
  std::vector<std::optional<Slot>> slot_by_gate_;
  Bit initial_;
  std::vector<std::optional<bool>> initial_values_;
  std::vector<bool> frozen_;
  std::vector<Move> moves_;
  bool has_tried_can_move_ = false;
  std::optional<Bit> can_move_;
  bool has_tried_stop_ = false;
  std::optional<Move> repeat_of_stop_;
};

/// The condition of a hazard, with the transition's inputs in their ranges.
Bit hazard_condition(Encoding& encoding, const Transition& transition, const GuardedHazard& hazard);
/// Where, for some choices, a fault or a cutoff may hide steps; or, if asked, a value overflows.
Bit steps_in_doubt(Encoding& encoding, bool or_overflowing = false);

}  // namespace doxa::sat_engine
