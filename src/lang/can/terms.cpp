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

Terms::Terms(const Program& compiled, const Options& chosen)
    : program(compiled), options(chosen), slots(compiled, chosen.tagged) {
  nodes_.intern(std::bit_cast<NodeWords>(Node{}));
  std::vector<Word> ranges;
  std::vector<Word> scratch;
  for (const std::vector<Word>& members : slots.of_event) {
    ranges.clear();
    for (const Word slot : members) {
      if (!ranges.empty() && ranges.back() == slot) {
        ++ranges.back();
      } else {
        ranges.insert(ranges.end(), {slot, slot + 1});
      }
    }
    event_sets_.push_back(plan_set(ranges, scratch));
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
    content = sets_[first][0];
    owner = sets_[first][1];
  } else if (kind == Parallel) {
    const Node left = node(first);
    const Node right = node(second);
    content = left.hash | (std::uint64_t{right.hash} << 32);
    owner = left.owner == none ? right.owner : left.owner;
    depth += std::max<Word>(left.depth, right.depth);
  } else if (kind == Then || kind == Pursuit || kind == Call || kind == Pending) {
    owner = slots.code_owners[first];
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

  Node made{kind, 0, first, second, frame, watch, outer.owner == none ? owner : outer.owner};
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

Word Terms::finish_set(std::vector<Word>& record) {
  record[0] = static_cast<Word>(hash_words(record.data() + 2, record.size() - 2));
  record[1] = none;
  // Any member that has an owner would do; the first of each range is enough in practice.
  for (std::size_t i = 2; i < record.size() && record[1] == none; i += 2) {
    record[1] = slots.slots[record[i]].owner;
  }
  return sets_.intern(record);
}

Word Terms::plan_set(std::span<const Word> bounds, std::vector<Word>& scratch) {
  scratch.assign(2, 0);
  scratch.insert(scratch.end(), bounds.begin(), bounds.end());
  return finish_set(scratch);
}

Word Terms::without(Word set, Word slot, std::vector<Word>& scratch) {
  // Membership flips at each bound, so removing a slot toggles the bounds on either side of it.
  const std::array<Word, 2> toggled{slot, slot + 1};
  scratch.assign(2, 0);
  std::ranges::set_symmetric_difference(bounds(set), toggled, std::back_inserter(scratch));
  return finish_set(scratch);
}

bool Terms::contains(Word set, Word slot) const {
  const std::span<const Word> all = bounds(set);
  return (std::ranges::upper_bound(all, slot) - all.begin()) % 2 == 1;
}

std::vector<Word> Terms::slots_in(Word set) const {
  std::vector<Word> members;
  const std::span<const Word> all = bounds(set);
  for (std::size_t i = 0; i < all.size(); i += 2) {
    for (Word slot = all[i]; slot < all[i + 1]; ++slot) {
      members.push_back(slot);
    }
  }
  return members;
}

}  // namespace doxa::can
