#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace doxa::java::natives {

/// A regular expression of Java, matched by backtracking in Java's order. It is written with plain
/// and POSIX classes, anchors, groups, alternatives, greedy or lazy repetition, looks ahead and
/// behind, and the flags i, m and s. What is repeated may not match the empty text or hold a group
/// inside its own, nor may a look hold one: there Java has rules of its own.
class Pattern {
 public:
  /// Nothing for any other expression, well-formed or not.
  static std::optional<Pattern> read(std::u16string_view source);
  /// Whether Java is sure to refuse it.
  static bool is_malformed(std::u16string_view source);

  /// The start and end of each group of the first match from `from` on, with -1 for a group that
  /// took no part; empty if there is no match. Throws Unsupported where Java might differ.
  std::vector<std::int32_t> search(std::u16string_view text, std::size_t from, bool is_whole) const;
  /// With the whole match, which is group 0.
  std::int32_t groups() const { return groups_; }
  /// -1 if no group has this name.
  std::int32_t group_named(std::u16string_view name) const;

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
    enum class Kind {
      Character,
      Fork,
      Jump,
      Mark,
      Start,
      End,
      VeryEnd,
      LineStart,
      LineEnd,
      WordEdge,
      Look
    };

    Kind kind = Kind::Character;
    /// Fork and Jump: how far on the match goes first. Mark: the index of the bound. Look: how many
    /// of the next steps are its own.
    std::int32_t first = 0;
    std::int32_t second =
        0;  ///< Fork: how far on it goes if that fails. Look: how far back it begins.
    Characters characters;
    bool is_negated = false;
  };

  class Reader;
  class Search;

  std::vector<Step> steps_;
  std::int32_t groups_ = 1;
  std::map<std::u16string, std::int32_t, std::less<>> names_;
  bool sees_line_ends_ = false;
  bool sees_words_ = false;
};

}  // namespace doxa::java::natives
