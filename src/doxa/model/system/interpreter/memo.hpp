#pragma once

#include <array>
#include <optional>
#include <vector>

#include "doxa/model/system/interpreter/frame.hpp"

namespace doxa::interpreter {

/// The bits of a few words of the state. Unused entries have no bits.
using Footprint = std::array<WordMask, 3>;

/// Costly code that reads and writes so little that its result is worth keeping from one state to
/// the next, as in the transition caching of LTSmin (Blom, van de Pol and Weber).
struct Memo {
  Footprint reads;
  Footprint writes;
};

/// Finds the code that deserves a Memo.
class MemoPlanner {
 public:
  MemoPlanner(const System& system, const FrameLayout& layout);

  /// Both move what the memo covers from their first argument to their second.
  std::optional<Memo> plan(std::vector<Expr>& conditions, std::vector<Expr>& covered) const;
  std::optional<Memo> plan(std::vector<Assignment>& assignments,
                           std::vector<Assignment>& covered) const;

 private:
  bool is_costly(const std::vector<Expr>& roots) const;

  const System& system_;
  const FrameLayout& layout_;
  std::vector<std::optional<Footprint>> reads_;  ///< By node; nothing if it reads too much.
};

/// One thread's results of all memos, in a table where a new result replaces an old one. A memo
/// that mostly misses is left out for a while.
class MemoTable {
 public:
  enum class Result : std::uint8_t { Unknown, Accepted, Rejected };

  explicit MemoTable(const std::vector<Memo>& memos) : memos_(memos), records_(memos.size()) {}

  /// Writes to `next` what the code wrote, if it is known and accepted.
  Result recall(std::uint32_t memo, const Word* frame, Word* next);
  /// Completes the last recall(), which gave Unknown.
  void remember(std::uint32_t memo, Result result, const Word* next);

 private:
  struct alignas(32) Entry {
    std::uint32_t memo = 0;
    Result result = Result::Unknown;
    std::array<Word, 3> key{};
    std::array<Word, 3> written{};
  };
  struct Record {
    std::int32_t credit = 0;  ///< Hits raise it, and misses lower it.
    std::uint32_t rest = 0;   ///< The look-ups still to be left out.
  };

  void count_miss(Record& record);

  const std::vector<Memo>& memos_;
  std::vector<Record> records_;
  std::vector<Entry> entries_ = std::vector<Entry>(64);
  std::size_t misses_ = 0;
  Entry* pending_ = nullptr;
};

}  // namespace doxa::interpreter
