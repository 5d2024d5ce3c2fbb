#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace doxa::java::natives {

/// A regular expression of Java, matched by backtracking in Java's order. It is written in ASCII,
/// with plain classes, \d \s \w, anchors, groups, alternatives, and greedy or lazy repetition. What
/// is repeated may not match the empty text or hold a group inside its own: there
/// Java has rules of its own.
class Pattern {
 public:
  /// Nothing for any other expression, well-formed or not.
  static std::optional<Pattern> read(std::u16string_view source);

  /// The start and end of each group of the first match from `from` on, with -1 for a group that
  /// took no part; empty if there is no match. Throws Unsupported where Java might differ.
  std::vector<std::int32_t> search(std::u16string_view text, std::size_t from, bool is_whole) const;

 private:
  /// The last bit stands for every character beyond ASCII.
  using Characters = std::bitset<129>;

  struct Step {
    enum class Kind { Character, Fork, Jump, Mark, Start, End };

    Kind kind = Kind::Character;
    /// Fork and Jump: how far on the match goes first. Mark: the index of the bound.
    std::int32_t first = 0;
    std::int32_t second = 0;  ///< Fork: how far on it goes if that fails.
    Characters characters;
  };

  class Reader;

  std::vector<Step> steps_;
  std::int32_t groups_ = 1;
  bool sees_line_ends_ = false;
};

}  // namespace doxa::java::natives
