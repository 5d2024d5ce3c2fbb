#include "doxa/lang/can/terms.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "doxa/base/budget.hpp"

namespace doxa::can {
namespace {

using NodeWords = std::array<Word, sizeof(Node) / sizeof(Word)>;

constexpr Word deepest_term = (1U << 28) - 1;

}  // namespace

Terms::Terms(const Program& compiled, const Options& chosen) : program(compiled), options(chosen) {
  nodes_.intern(std::bit_cast<NodeWords>(Node{}));
  std::vector<Word> scratch;
  for (Word event = 0; event < program.events.size(); ++event) {
    const std::array<Word, 2> all{0, static_cast<Word>(program.events[event].plans.size())};
    event_sets_.push_back(plan_set(event, all, scratch));
  }
  branches_.resize(program.codes.size(), none);
  for (const Code& code : program.codes) {
    if (code.kind == Code::Kind::Parallel) {
      for (const Word branch : {code.first, code.second}) {
        branches_[branch] = branches_[branch] == none ? enter(branch, root) : branches_[branch];
      }
    }
  }
}

Word Terms::make(Node::Kind kind, Word frame, Word first, Word second) {
  using enum Node::Kind;
  const Node outer = node(frame);
  const Word watch = outer.kind == Pursuit && outer.second == 1 ? frame : outer.watch;
  Word depth = outer.depth + (kind == Backup ? 1 : 0);
  Word owner = none;
  std::uint64_t content = first;
  if (kind == Tag) {
    owner = first;
  } else if (kind == Backup || kind == Choose) {
    content = hash_words(sets_[first].data(), sets_[first].size());
    owner = program.events[event_of(first)].origin;
  } else if (kind == Parallel) {
    const Node left = node(first);
    const Node right = node(second);
    content = left.hash | (std::uint64_t{right.hash} << 32);

    depth += std::max<Word>(left.depth, right.depth);
  } else if ((kind == Call || kind == Pending) && program.codes[first].kind == Code::Kind::Event) {
    owner = program.events[program.codes[first].first].origin;
  }
  if (kind == Pursuit) {
    Word same_goal = watch;
    while (same_goal != root && node(same_goal).first != first) {
      same_goal = node(same_goal).watch;
    }
    second = same_goal == root ? 1 : 0;
  }
  if (depth >= deepest_term) {
    throw Stopped(StopReason::States);
  }

  Node made{kind, 0, first, second, frame, watch, frame == root ? owner : outer.owner};
  made.depth = depth;
  const std::uint64_t place = (std::uint64_t{outer.hash} << 32) | (depth << 4) | Word(kind);
  made.hash = static_cast<Word>(hash_combine(hash_combine(0, place), content));
  return nodes_.intern(std::bit_cast<NodeWords>(made));
}

Word Terms::enter(Word code, Word frame) {
  while (program.codes[code].kind == Code::Kind::Sequence) {
    frame = make(Node::Kind::Then, frame, program.codes[code].second);
    code = program.codes[code].first;
  }
  const Code& head = program.codes[code];
  if (head.kind == Code::Kind::Parallel) {
    return make(Node::Kind::Parallel, frame, branches_[head.first], branches_[head.second]);
  }
  return head.kind == Code::Kind::Empty ? make(Node::Kind::Nil, frame)
                                        : make(Node::Kind::Call, frame, code);
}

Word Terms::pending(Word origin) {
  const Word frame = options.tagged ? make(Node::Kind::Tag, root, origin) : root;
  return make(Node::Kind::Pending, frame, program.events[program.origins[origin].event].code);
}

Word Terms::plan_set(Word event, std::span<const Word> bounds, std::vector<Word>& scratch) {
  scratch.assign(1, event);
  scratch.insert(scratch.end(), bounds.begin(), bounds.end());
  return sets_.intern(scratch);
}

Word Terms::without(Word set, Word position, std::vector<Word>& scratch) {
  // Membership flips at each bound, so removing a plan toggles the bounds on either side of it.
  const std::array<Word, 2> toggled{position, position + 1};
  scratch.assign(1, event_of(set));
  std::ranges::set_symmetric_difference(bounds(set), toggled, std::back_inserter(scratch));
  return sets_.intern(scratch);
}

bool Terms::contains(Word set, Word position) const {
  const std::span<const Word> all = bounds(set);
  return (std::ranges::upper_bound(all, position) - all.begin()) % 2 == 1;
}

}  // namespace doxa::can
