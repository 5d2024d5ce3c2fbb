#include "doxa/lang/can/symbolic/outline.hpp"

#include <fmt/core.h>

#include <set>
#include <tuple>

#include "doxa/model/twin.hpp"

namespace doxa::can {
namespace {

constexpr std::size_t most_lowering_work = 2'000'000;
/// A skeleton leads to several commands, each with several assignments.
constexpr std::size_t work_of_a_visit = 40;
constexpr std::size_t deepest_outline = 400;

}  // namespace

void WorkLimit::spend(std::size_t work) {
  spent_ += work;
  if (spent_ > most_lowering_work) {
    throw NoTwin("its plans are too large once each event is written out wherever it is posted");
  }
}

/// Lists the skeletons by the structure of the plans, whatever the beliefs may be.
class Outline::Builder {
 public:
  Builder(Outline& outline, WorkLimit& limit) : outline_(outline), limit_(limit) {}

  ThreadId add_thread(Word depth) {
    outline_.threads_.push_back({outline_.limits_.size(), depth});
    outline_.limits_.push_back(0);
    return outline_.threads_.size() - 1;
  }

  void add(ThreadId id, Node::Kind head, Word frame, Word first = 0) {
    Thread& thread = outline_.threads_[id];
    const Word skeleton = terms_.make(head, frame, first);
    if (!thread.values.contains(skeleton)) {
      thread.skeletons.push_back(skeleton);
      thread.values[skeleton] = ++outline_.limits_[thread.cell];
    }
  }

  /// What `code` can become inside `frame`. After `;` no term is about to run it, since `nil; Q`
  /// moves as Q does: then `can_wait` is false.
  void visit(ThreadId thread, Word code, Word frame, bool can_wait) {
    if (++nesting_ > deepest_outline) {
      throw NoTwin(fmt::format("its plans and branches nest more than {} deep", deepest_outline));
    }
    for (; program_.codes[code].kind == Code::Kind::Sequence; can_wait = false) {
      const Code& sequence = program_.codes[code];
      visit(thread, sequence.first, terms_.make(Node::Kind::Then, frame, sequence.second),
            can_wait);
      code = sequence.second;
    }
    const Code& head = program_.codes[code];
    if (can_wait && head.kind != Code::Kind::Empty && head.kind != Code::Kind::Parallel) {
      add(thread, Node::Kind::Call, frame, code);
    }
    limit_.spend(work_of_a_visit);
    if (visited_.emplace(thread, code, frame).second) {
      visit_head(thread, code, frame);
      add(thread, Node::Kind::Nil, frame);
    }
    --nesting_;
  }

 private:
  void visit_head(ThreadId thread, Word code, Word frame) {
    const Code& head = program_.codes[code];
    if (head.kind == Code::Kind::Event && !outline_.is_cut_off(thread, head.first, frame)) {
      add(thread, Node::Kind::Choose, frame, terms_.plans_of(head.first));
      const Word backup = outline_.backup_frame(head.first, frame);
      add_tried_cells(thread, head.first, backup);
      for (const Word plan : program_.events[head.first].plans) {
        visit(thread, program_.plans[plan].body, backup, true);
      }
    } else if (head.kind == Code::Kind::Goal) {
      const Word pursuit = terms_.make(Node::Kind::Pursuit, frame, code);
      visit(thread, program_.events[head.first].code, pursuit, true);
      add(thread, Node::Kind::Fail, pursuit);
      add(thread, Node::Kind::Doomed, frame);
    } else if (head.kind == Code::Kind::Parallel) {
      add(thread, Node::Kind::Parallel, frame);
      const std::array<ThreadId, 2> sides = branches_in(thread, frame);
      visit(sides[0], head.first, Terms::root, true);
      visit(sides[1], head.second, Terms::root, true);
    }
  }

  std::array<ThreadId, 2> branches_in(ThreadId thread, Word frame) {
    if (!outline_.threads_[thread].branches.contains(frame)) {
      const Word depth = outline_.threads_[thread].depth + terms_.node(frame).depth;
      const std::array<ThreadId, 2> sides{add_thread(depth), add_thread(depth)};
      outline_.threads_[thread].branches[frame] = sides;
    }
    return outline_.threads_[thread].branches[frame];
  }

  /// The postings of an event in one thread share their cells, unless one is inside the other.
  void add_tried_cells(ThreadId thread, Word event, Word backup) {
    const std::size_t plans = program_.events[event].plans.size();
    if (plans < 2) {
      return;
    }
    std::size_t postings = 0;
    for (Word id = backup; id != Terms::root; id = terms_.node(id).frame) {
      const Node frame = terms_.node(id);
      postings += frame.kind == Node::Kind::Backup && terms_.event_of(frame.first) == event ? 1 : 0;
    }
    const auto [entry, is_new] =
        tried_cells_.emplace(std::tuple(thread, event, postings), outline_.limits_.size());
    if (is_new) {
      outline_.limits_.resize(entry->second + plans, 1);
    }
    outline_.threads_[thread].tried[backup] = entry->second;
  }

  Outline& outline_;
  Terms& terms_ = outline_.terms_;
  const Program& program_ = terms_.program;
  WorkLimit& limit_;
  std::size_t nesting_ = 0;
  std::set<std::tuple<ThreadId, Word, Word>> visited_;
  std::map<std::tuple<ThreadId, Word, std::size_t>, Cell> tried_cells_;
};

Outline::Outline(Terms& terms, Word origin, Word max_depth, WorkLimit& limit)
    : terms_(terms), base_(terms.node(terms.pending(origin)).frame), max_depth_(max_depth) {
  const Word code = terms.program.events[terms.program.origins[origin].event].code;
  Builder builder(*this, limit);
  builder.add_thread(0);
  builder.add(trunk, Node::Kind::Pending, base_, code);
  builder.visit(trunk, code, base_, true);
  builder.add(trunk, Node::Kind::Fail, base_);
}

Value Outline::ended(Node::Kind ending) const {
  return threads_[trunk].values.at(terms_.make(ending, base_));
}

Word Outline::backup_frame(Word event, Word frame) const {
  return terms_.make(Node::Kind::Backup, frame, terms_.plans_of(event));
}

bool Outline::is_cut_off(ThreadId thread, Word event, Word frame) const {
  return terms_.program.events[event].is_recursive &&
         threads_[thread].depth + terms_.node(frame).depth >= max_depth_;
}

Word Outline::term_of(std::span<const Value> cells, ThreadId id) const {
  const Thread& thread = threads_[id];
  if (cells[thread.cell] == 0) {
    return none;
  }
  const Node head = terms_.node(thread.skeletons[cells[thread.cell] - 1]);
  const Word frame = frame_of(cells, thread, head.frame);
  if (head.kind != Node::Kind::Parallel) {
    return terms_.make(head.kind, frame, head.first);
  }
  const auto [left, right] = thread.branches.at(head.frame);
  return terms_.make(head.kind, frame, term_of(cells, left), term_of(cells, right));
}

/// The frames of `skeleton`, with the plans that were tried taken out of their sets.
Word Outline::frame_of(std::span<const Value> cells, const Thread& thread, Word skeleton) const {
  std::vector<Word> chain;
  for (; skeleton != Terms::root; skeleton = terms_.node(skeleton).frame) {
    chain.push_back(skeleton);
  }
  std::vector<Word> scratch;
  Word frame = Terms::root;
  for (std::size_t i = chain.size(); i-- > 0;) {
    Node node = terms_.node(chain[i]);
    if (node.kind == Node::Kind::Backup) {
      const std::size_t plans = terms_.program.events[terms_.event_of(node.first)].plans.size();
      for (Word position = 0; position < plans; ++position) {
        if (plans == 1 || cells[thread.tried.at(chain[i]) + position] != 0) {
          node.first = terms_.without(node.first, position, scratch);
        }
      }
    }
    frame = terms_.make(node.kind, frame, node.first);
  }
  return frame;
}

}  // namespace doxa::can
