#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace doxa::java::natives {

/// A regular expression of Java, matched by backtracking in Java's order. It is written
/// with plain classes, \d \s \w, anchors, groups, alternatives, and greedy or lazy repetition. What
/// is repeated may not match the empty text or hold a group inside its own: there
/// Java has rules of its own.
class Pattern {
 public:
  /// Nothing for any other expression, well-formed or not.
  static std::optional<Pattern> read(std::u16string_view source);
  /// Whether Java is sure to refuse it.
  static bool is_malformed(std::u16string_view source);

  /// The start and end of each group of the first match from `from` on, with -1 for a group that
  /// took no part; empty if there is no match. Throws Unsupported where Java might differ.
  std::vector<std::int32_t> search(std::u16string_view text, std::size_t from, bool is_whole) const;

 private:
  /// A set of UTF-16 units.
  class Characters {
   public:
    Characters() = default;
    Characters(char16_t first, char16_t last) : edges_{first, last + 1} {}

    bool has(std::int32_t unit) const;
    /// Nothing unless it has exactly one.
    std::optional<char16_t> sole() const;
    Characters operator|(const Characters& other) const;
    Characters operator~() const;

   private:
    /// In order: each unit that is in the set while the one before it is not, or the reverse.
    std::vector<std::int32_t> edges_;
  };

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
