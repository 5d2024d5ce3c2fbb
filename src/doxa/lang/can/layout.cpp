#include "doxa/lang/can/layout.hpp"

#include <algorithm>

#include "doxa/base/budget.hpp"

namespace doxa::can {

Layout::Layout(const Program& program, const Options& options)
    : terms(program, options), has_control_(options.tagged) {
  lanes_ = std::min(program.origins.size(), most_words - (has_control_ ? 2 : 1));

  for (Word origin = 0; origin < program.origins.size(); ++origin) {
    const Word first = program.events[program.origins[origin].event].origin;
    owner_lanes_.push_back(origin % lanes_);
    if (first != origin && !options.tagged) {
      owner_lanes_[first] = none;
    }
  }
  groups_.intern(std::array<Word, 1>{0});
}

Layout::Words Layout::initial_state(const Base& base) {
  Words state{terms.worlds.intern(terms.program.initial_world(base))};
  std::vector<Word> scratch;
  for (Word origin = 0; origin < terms.program.origins.size(); ++origin) {
    if (terms.program.origins[origin].is_initial) {
      replace_in(state.data(), none, terms.pending(origin), scratch);
    }
  }
  set_control(state.data(), {});
  return state;
}

Control Layout::control(const Word* state) const {
  if (!has_control_) {
    return {};
  }
  return {state[1 + lanes_] >> 16, state[1 + lanes_] & Control::nobody};
}

void Layout::set_control(Word* state, const Control& control) const {
  if (has_control_) {
    state[1 + lanes_] = (control.turn << 16) | control.mover;
  }
}

std::size_t Layout::lane_of(Word term) const {
  const Node node = terms.node(term);
  if (node.owner == none) {
    return lanes_;  // Ended intentions come from every owner, and the last lane has the fewest.
  }
  const Word lane = owner_lanes_[node.owner];
  return 1 + (lane == none ? node.hash % lanes_ : lane);
}

std::span<const Word> Layout::members(Word group, Word& only) const {
  if ((group & single) == 0) {
    return groups_[group].subspan(1);
  }
  only = group & ~single;
  return {&only, 1};
}

std::vector<Word> Layout::all_members(const Word* state) const {
  std::vector<Word> all;
  for (std::size_t lane = 1; lane <= lanes_; ++lane) {
    Word only = 0;
    const std::span<const Word> own = members(state[lane], only);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

Word Layout::replace(Word group, Word removed, Word added, std::vector<Word>& scratch) {
  Word only = 0;
  scratch.assign(1, 0);
  for (const Word term : members(group, only)) {
    if (term == removed) {
      removed = none;
    } else {
      scratch.push_back(term);
    }
  }
  if (added != none) {
    const auto rank = [&](Word term) { return std::pair(terms.node(term).hash, term); };
    const auto before = [&](Word left, Word right) { return rank(left) < rank(right); };
    scratch.insert(std::lower_bound(scratch.begin() + 1, scratch.end(), added, before), added);
  }
  if (scratch.size() == 2 && scratch[1] < single) {
    return scratch[1] | single;
  }
  for (std::size_t i = 1; i < scratch.size(); ++i) {
    scratch[0] |= flags_of_term(scratch[i]);
  }
  const Word id = groups_.intern(scratch);
  if (id >= single) {
    throw Stopped(StopReason::States);
  }
  return id;
}

void Layout::replace_in(Word* state, Word removed, Word added, std::vector<Word>& scratch) {
  const std::size_t from = removed == none ? 0 : lane_of(removed);
  const std::size_t to = added == none ? 0 : lane_of(added);
  if (from != 0) {
    state[from] = replace(state[from], removed, from == to ? added : none, scratch);
  }
  if (to != 0 && to != from) {
    state[to] = replace(state[to], none, added, scratch);
  }
}

Word Layout::flags_of_term(Word term) const {
  const Node node = terms.node(term);
  if (node.kind == Node::Kind::Pending) {
    return HasPending;
  }
  if (terms.is_bare(node, Node::Kind::Nil)) {
    return HasNil;
  }
  return terms.is_bare(node, Node::Kind::Fail) ? HasFail : HasRunning;
}

Word Layout::flags_of_group(Word group) const {
  return (group & single) == 0 ? groups_[group][0] : flags_of_term(group & ~single);
}

bool Layout::is_active(const Word* state, Word origin) const {
  Word only = 0;
  return std::ranges::any_of(members(state[1 + owner_lanes_[origin]], only),
                             [&](Word term) { return terms.node(term).owner == origin; });
}

Word FlagCache::flags(const Layout& layout, const Word* state) {
  Word all = 0;
  for (const Word group : std::span(state + 1, layout.lanes())) {
    Entry& entry = entries_[hash_combine(0, group) % entries_.size()];
    if (entry.group != group) {
      entry = {group, layout.flags_of_group(group)};
    }
    all |= entry.flags;
  }
  return all;
}

}  // namespace doxa::can
