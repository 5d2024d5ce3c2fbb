#pragma once

#include <array>

#include "doxa/lang/can/terms.hpp"

namespace doxa::can {

/// Who moves next, and who moved last.
struct Control {
  static constexpr Word environment = 0;
  static constexpr Word agent = 1;
  /// Plus an update's index: the environment has picked that update, and chance picks its outcome.
  static constexpr Word chance = 2;
  static constexpr Word nobody = 0xFFFF;

  Word turn = environment;
  Word mover = nobody;  ///< An origin. Kept only under fairness.
};

/// How a state lies in its words: a world, up to three *groups*, and a Control if it needs one.
///
/// A group is a multiset of intentions and pending events. Each term belongs in one *lane*, chosen
/// by its owner where it has one, so equal states have equal words and a step seldom leaves its
/// lane. The few groups of a lane combine into many states, which is what keeps states small.
class Layout {
 public:
  static constexpr std::size_t most_words = 4;
  static constexpr Word empty_group = 0;
  using Words = std::array<Word, most_words>;

  /// What a group holds.
  enum Flags : Word {
    HasNil = 1,
    HasFail = 2,
    HasRunning = 4,
    HasPending = 8,
    HasIntention = HasNil | HasFail | HasRunning
  };

  Layout(const Program& program, const Options& options);

  Terms terms;

  std::size_t width() const { return 1 + lanes_ + (has_control_ ? 1 : 0); }
  std::size_t lanes() const { return lanes_; }
  bool has_control() const { return has_control_; }

  Words initial_state(const Base& base);
  Control control(const Word* state) const;
  void set_control(Word* state, const Control& control) const;
  /// The word of a state that holds `term`.
  std::size_t lane_of(Word term) const;

  /// In an order that is free of interned ids. A group of one is not interned, hence `only`.
  std::span<const Word> members(Word group, Word& only) const;
  std::vector<Word> all_members(const Word* state) const;
  /// Either term may be none.
  Word replace(Word group, Word removed, Word added, std::vector<Word>& scratch);
  /// The same in a state, whatever the lanes.
  void replace_in(Word* state, Word removed, Word added, std::vector<Word>& scratch);
  Word flags_of_term(Word term) const;
  Word flags_of_group(Word group) const;
  /// Whether a tagged state holds a pending event or an intention from `origin`.
  bool is_active(const Word* state, Word origin) const;

 private:
  static constexpr Word single = 1U << 31;

  bool has_control_;
  std::size_t lanes_;
  std::vector<Word> owner_lanes_;  ///< None for an owner of several intentions, which spread out.
  Interner groups_;                ///< Each record is its flags, then its members.
};

/// One thread's memory of the flags of the groups that it met lately.
class FlagCache {
 public:
  /// The flags of all groups of a state.
  Word flags(const Layout& layout, const Word* state);

 private:
  struct Entry {
    Word group = Layout::empty_group;
    Word flags = 0;
  };

  std::array<Entry, 2048> entries_{};
};

}  // namespace doxa::can
