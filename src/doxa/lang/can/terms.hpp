#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "doxa/base/interner.hpp"
#include "doxa/lang/can/options.hpp"
#include "doxa/lang/can/program.hpp"

namespace doxa::can {

/// An intention is stored inside out: its *head* is the part that moves next, and points to the
/// *frame* around it, and that to the next. `(act; Q) ▷ ⟨Δ⟩` is the chain Call, Then, Backup, Root.
/// A step then rewrites only the start of the chain, however deep the intention is.
struct Node {
  enum class Kind : Word {
    // Frames.
    Root,     ///< Around a branch, or an intention without a tag.
    Tag,      ///< Around an intention from the origin `first`.
    Then,     ///< `_ ; Q`, where `first` is the code of Q.
    Backup,   ///< `_ ▷ ⟨Δ⟩`, where `first` is the plan set.
    Pursuit,  ///< `run(s, e, f, _)`. `second` is 1 unless a frame outside has the same goal.
    // Heads.
    Nil,
    Fail,
    Doomed,
    Call,      ///< An action, event or goal, whose code is `first`.
    Choose,    ///< `⟨Δ⟩`.
    Parallel,  ///< The branches `first` and `second`.
    Pending,   ///< An external event, whose code is `first`, that has not been adopted.
  };

  Kind kind : 4 = Kind::Root;
  Word depth : 28 = 0;  ///< How many Backup frames stand around the deepest head.
  Word first = 0;
  Word second = 0;
  Word frame = 0;
  // The rest follows from the above.
  Word watch = 0;     ///< The nearest Pursuit outside whose `second` is 1, or 0.
  Word owner = none;  ///< The origin. Without a tag it is the event's first, or none after the end.
  Word hash = 0;      ///< Free of interned ids, so it orders terms alike in every run.

  bool is_frame() const { return kind < Kind::Nil; }
};

/// The interned values that the states of one program are made of. Threads share it.
class Terms {
 public:
  static constexpr Word root = 0;

  Terms(const Program& compiled, const Options& chosen);

  const Program& program;
  const Options options;

  Interner worlds;

  Node node(Word id) const {
    Node read;
    std::memcpy(static_cast<void*>(&read), nodes_[id].data(), sizeof read);
    return read;
  }
  Word make(Node::Kind kind, Word frame, Word first = 0, Word second = 0);
  /// The term in which `code` is about to run inside `frame`.
  Word enter(Word code, Word frame);
  Word pending(Word origin);
  /// True for a term that is nothing but `kind`, as `nil` is and `nil ▷ ⟨Δ⟩` is not.
  bool is_bare(const Node& term, Node::Kind kind) const {
    return term.kind == kind && (term.frame == root || node(term.frame).kind == Node::Kind::Tag);
  }

  /// A plan set is some of one event's plans. It is kept as the bounds of the ranges of their
  /// positions in the event (first, past the last, first, …), so it is short however many there
  /// are.
  Word plan_set(Word event, std::span<const Word> bounds, std::vector<Word>& scratch);
  Word event_of(Word set) const { return sets_[set][0]; }
  std::span<const Word> bounds(Word set) const { return sets_[set].subspan(1); }
  Word plans_of(Word event) const { return event_sets_[event]; }
  Word without(Word set, Word position, std::vector<Word>& scratch);
  bool contains(Word set, Word position) const;

 private:
  Interner nodes_;
  Interner sets_;  ///< Each record is the event, then the bounds.
  std::vector<Word> event_sets_;
  std::vector<Word> branches_;  ///< By code: the term that it starts as, if it is a branch.
};

}  // namespace doxa::can
