#pragma once

#include <array>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "doxa/lang/can/terms.hpp"
#include "doxa/model/system/expression.hpp"

namespace doxa::can {

/// Counts the work of a lowering, and throws NoTwin once it is too much.
class WorkLimit {
 public:
  void spend(std::size_t work);

 private:
  std::size_t spent_ = 0;
};

/// Every term that one intention can become, as the values of a few *cells*. Equal terms have equal
/// cells, and an intention that is gone has 0 in all.
///
/// A *skeleton* is a term whose plan sets are all full, and whose branches are left out. The
/// intention and each of its branches is a *thread*, with a cell for its skeleton, and one for each
/// plan that says whether the plan has been tried. So branches and plan sets add cells, where they
/// would multiply terms.
class Outline {
 public:
  using Cell = std::size_t;
  using ThreadId = std::size_t;
  static constexpr ThreadId trunk = 0;

  struct Thread {
    Cell cell = 0;
    Word depth = 0;               ///< The Backup frames around it.
    std::vector<Word> skeletons;  ///< By the value of the cell, less 1.
    std::unordered_map<Word, Value> values;
    /// By the frame around `‖`. Different branches share these, since they may become equal.
    std::map<Word, std::array<ThreadId, 2>> branches;
    /// By Backup frame: the cell of its event's first plan. An event with one plan needs none.
    std::unordered_map<Word, Cell> tried;
  };

  /// No recursive event is posted inside `max_depth` plans. Throws NoTwin.
  Outline(Terms& terms, Word origin, Word max_depth, WorkLimit& limit);

  Terms& terms() const { return terms_; }
  const Thread& thread(ThreadId id) const { return threads_[id]; }
  /// The greatest value of each cell.
  const std::vector<Value>& limits() const { return limits_; }
  /// The value of the trunk's cell before the event is adopted.
  static constexpr Value pending = 1;
  /// The same for an intention that is nothing but Nil or Fail.
  Value ended(Node::Kind ending) const;

  /// Whether the term is the skeleton of a `‖`, so that cells hold its branches.
  static bool has_threads(const Node& term) {
    return term.kind == Node::Kind::Parallel && term.first == Terms::root;
  }
  Word backup_frame(Word event, Word frame) const;
  bool is_cut_off(ThreadId thread, Word event, Word frame) const;

  /// The term that the cells stand for; none if the intention is gone.
  Word term_of(std::span<const Value> cells, ThreadId id = trunk) const;

 private:
  class Builder;

  Word frame_of(std::span<const Value> cells, const Thread& thread, Word skeleton) const;

  Terms& terms_;
  Word base_;  ///< The frame around the intention.
  Word max_depth_;
  std::vector<Thread> threads_;
  std::vector<Value> limits_;
};

}  // namespace doxa::can
