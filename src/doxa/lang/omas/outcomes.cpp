// The choices of n agents multiply, but many combinations end alike. So the forks are taken one
// after another on a set of partial outcomes, which is freed of repeats each time. The order does
// not matter to the result: adding beats removing, and leaving and forgetting beat adding, because
// the winner locks the tuple. Only contested tuples are locked, which keeps equal outcomes equal.

#include "doxa/lang/omas/outcomes.hpp"

#include <bit>

#include "doxa/base/budget.hpp"
#include "doxa/lang/omas/outcome_filter.hpp"

namespace doxa::omas {

void Outcomes::mark(Mask* mask, Tuple tuple) const {
  const auto found = std::ranges::lower_bound(table_, tuple);
  if (found != table_.end() && *found == tuple) {
    const std::size_t bit = found - table_.begin();
    mask[bit / 64] |= Mask{1} << (bit % 64);
  }
}

void Outcomes::compile(EffectTree::BranchId branch) {
  for (const auto& [kind, changed] : (*tree_)[branch].changes) {
    if (kind == Effect::Kind::Add || kind == Effect::Kind::Remove) {
      mark(masks_of(branch, kind == Effect::Kind::Add ? Adds : Removes), changed);
      continue;
    }
    const auto is_leaving = [leaving = changed[0]](Individual who) { return who == leaving; };
    for (const Tuple tuple : table_) {
      if (!tuple.is_pin() &&
          (kind == Effect::Kind::Leave ? is_leaving(tuple[0]) : tuple.any_of(is_leaving))) {
        mark(masks_of(branch, Erases), tuple);
      }
    }
  }
}

Outcomes::Set Outcomes::union_of(Role role) {
  Set all(words_);
  for (EffectTree::BranchId branch = 0; branch < tree_->size(); ++branch) {
    for (std::size_t i = 0; !ruled_out_[branch] && i < words_; ++i) {
      all[i] |= masks_of(branch, role)[i];
    }
  }
  return all;
}

void Outcomes::prepare(const EffectTree& tree, bool traced, const Tuples& usual) {
  tree_ = &tree;
  keep_alive_ = nullptr;
  random_ = nullptr;
  table_ = source_.tuples();
  for (EffectTree::BranchId branch = 0; branch < tree.size(); ++branch) {
    for (const EffectTree::Change& change : tree[branch].changes) {
      if (change.kind == Effect::Kind::Add) {
        table_.push_back(change.tuple);
      }
    }
  }
  make_set(table_);
  wider_table_.clear();
  std::ranges::set_union(table_, usual, std::back_inserter(wider_table_));
  if (wider_table_.size() <= 64) {
    table_.swap(wider_table_);
  }
  words_ = std::max<std::size_t>((table_.size() + 63) / 64, 1);
  stride_ = 2 * words_ + (traced ? 1 : 0);
  trails_.assign(traced ? 1 : 0, {});
  ruled_out_.assign(tree.size(), false);

  masks_.assign(tree.size() * RoleCount * words_, 0);
  for (EffectTree::BranchId branch = 0; branch < tree.size(); ++branch) {
    compile(branch);
  }
  const Set addable = union_of(Adds);
  const Set removable = union_of(Removes);
  for (EffectTree::BranchId branch = 0; branch < tree.size(); ++branch) {
    for (std::size_t i = 0; i < words_; ++i) {
      masks_of(branch, Locks)[i] =
          (masks_of(branch, Adds)[i] & removable[i]) | (masks_of(branch, Erases)[i] & addable[i]);
    }
  }

  fresh_.assign(words_, 0);
  for (const Tuple tuple : table_) {
    if (!tuple.is_pin() && tuple.any_of([&](Individual who) { return !source_.is_known(who); })) {
      mark(fresh_.data(), tuple);
    }
  }
  set_.assign(stride_, 0);
  for (const Tuple tuple : source_.tuples()) {
    mark(set_.data(), tuple);
  }
}

template <std::size_t FixedWords>
void Outcomes::apply(EffectTree::BranchId branch, Set& set) {
  const std::size_t words = FixedWords > 0 ? FixedWords : words_;
  const std::size_t stride = FixedWords > 0 ? 2 * FixedWords : stride_;
  const std::size_t end = set.size();
  for (std::size_t i = 0; i < words; ++i) {
    const Mask adds = masks_of(branch, Adds)[i];
    const Mask removes = masks_of(branch, Removes)[i];
    const Mask erases = masks_of(branch, Erases)[i];
    const Mask locks = masks_of(branch, Locks)[i];
    for (std::size_t at = i; (adds | removes | erases) != 0 && at < end; at += stride) {
      const Mask open = ~set[at + words];
      set[at] = ((set[at] & ~(removes & open)) | (adds & open)) & ~erases;
      set[at + words] |= locks;
    }
  }
}

template <std::size_t FixedWords>
void Outcomes::drop_repeats(Set& set) {
  const std::size_t words = FixedWords > 0 ? FixedWords : words_;
  const std::size_t stride = FixedWords > 0 ? 2 * FixedWords : stride_;
  const std::size_t end = set.size();
  if (end >= UINT32_MAX) {
    throw Stopped(StopReason::Memory);
  }
  const std::size_t last_slot = std::bit_ceil(4 * end / stride) - 1;
  slots_.assign(last_slot + 1, 0);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < end; at += stride) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < words; ++i) {
      hash = hash_combine(hash + std::rotl(set[at + words + i], 29), set[at + i]);
    }
    const auto is_equal_to = [&](std::size_t other) {
      Mask difference = 0;
      for (std::size_t i = 0; i < 2 * words; ++i) {
        difference |= set[at + i] ^ set[other + i];
      }
      return difference == 0;
    };
    std::size_t slot = hash & last_slot;
    while (slots_[slot] != 0 && !is_equal_to(slots_[slot] - 1)) {
      slot = (slot + 1) & last_slot;
    }
    if (slots_[slot] == 0) {
      slots_[slot] = static_cast<std::uint32_t>(kept + 1);
      for (std::size_t i = 0; i < stride; ++i) {
        set[kept++] = set[at + i];
      }
    }
  }
  set.resize(kept);
}

void Outcomes::take_branch(EffectTree::BranchId branch, Set& set, std::size_t depth) {
  if (ruled_out_[branch]) {
    return set.clear();
  }
  stride_ == 2 ? apply<1>(branch, set) : apply<0>(branch, set);
  if (const Move& move = (*tree_)[branch].move; !trails_.empty() && move.action != nullptr) {
    for (std::size_t at = stride_ - 1; at < set.size(); at += stride_) {
      trails_.push_back({set[at], move});
      set[at] = trails_.size() - 1;
    }
  }
  for (const EffectTree::ForkId fork : (*tree_)[branch].forks) {
    take_fork(fork, set, depth);
  }
}

void Outcomes::take_fork(EffectTree::ForkId fork, Set& set, std::size_t depth) {
  const std::vector<EffectTree::BranchId>& options = tree_->options(fork);
  if (random_ != nullptr || options.size() == 1) {
    return take_branch(options[random_ != nullptr ? random_->below(options.size()) : 0], set,
                       depth);
  }
  scratch_.resize(std::max(scratch_.size(), depth + 1));
  auto& [all, part] = scratch_[depth];
  all.clear();
  for (const EffectTree::BranchId branch : options) {
    if (keep_alive_ != nullptr) {
      (*keep_alive_)();
    }
    part = set;
    take_branch(branch, part, depth + 1);
    all.insert(all.end(), part.begin(), part.end());
  }
  stride_ == 2 ? drop_repeats<1>(all) : drop_repeats<0>(all);
  set.swap(all);
}

void Outcomes::describe_fork(EffectTree::ForkId fork, Set& description, Mask& touched) {
  description.push_back(tree_->options(fork).size());
  for (const EffectTree::BranchId branch : tree_->options(fork)) {
    const Mask* masks = masks_of(branch, Adds);
    description.insert(description.end(), masks, masks + RoleCount);
    touched |= masks[Adds] | masks[Removes];
    description.push_back((*tree_)[branch].forks.size());
    for (const EffectTree::ForkId inner : (*tree_)[branch].forks) {
      describe_fork(inner, description, touched);
    }
  }
}

void Outcomes::apply_filter(std::span<const EffectTree::ForkId> rest, OutcomeFilter& filter) {
  Set description = {table_.size()};
  std::ranges::transform(table_, std::back_inserter(description), &Tuple::bits);
  Mask touched = 0;
  for (const EffectTree::ForkId fork : rest) {
    describe_fork(fork, description, touched);
  }
  filter.drop_known(description, touched, set_);
}

void Outcomes::list_all(const EffectTree& tree, const KeepAlive& keep_alive, const Tuples& usual,
                        OutcomeFilter* filter) {
  prepare(tree, false, usual);
  keep_alive_ = &keep_alive;
  if (filter == nullptr || words_ > 1) {
    return take_branch(0, set_, 0);
  }
  apply<1>(0, set_);
  const auto is_action = [&](EffectTree::ForkId fork) {
    return tree[tree.options(fork).front()].move.action != nullptr;
  };
  std::span<const EffectTree::ForkId> forks = tree[0].forks;
  for (; !forks.empty() && is_action(forks.front()); forks = forks.subspan(1)) {
    take_fork(forks.front(), set_, 0);
  }
  apply_filter(forks, *filter);
  for (const EffectTree::ForkId fork : forks) {
    take_fork(fork, set_, 0);
  }
}

void Outcomes::pick_one(const EffectTree& tree, Random& random) {
  prepare(tree, false);
  random_ = &random;
  take_branch(0, set_, 0);
}

/// A branch is of no use if it makes an unwanted change that nothing can overrule.
void Outcomes::rule_out_branches(const Set& wanted) {
  const auto rule_out = [&](Role role, const auto& forbidden) {
    for (EffectTree::BranchId branch = 0; branch < tree_->size(); ++branch) {
      for (std::size_t i = 0; i < words_; ++i) {
        ruled_out_[branch] =
            ruled_out_[branch] || (masks_of(branch, role)[i] & ~fresh_[i] & forbidden(i)) != 0;
      }
    }
  };
  rule_out(Erases, [&](std::size_t i) { return wanted[i]; });
  const Set erasable = union_of(Erases);
  rule_out(Adds, [&](std::size_t i) { return ~wanted[i] & ~erasable[i]; });
  const Set addable = union_of(Adds);
  rule_out(Removes, [&](std::size_t i) { return wanted[i] & ~addable[i]; });
}

void Outcomes::list_towards(const EffectTree& tree, const Tuples& target) {
  prepare(tree, true);
  Set wanted(words_);
  for (const Tuple tuple : target) {
    mark(wanted.data(), tuple);
  }
  rule_out_branches(wanted);
  take_branch(0, set_, 0);
  Set agreeing;
  for (std::size_t outcome = 0; outcome < size(); ++outcome) {
    Mask difference = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      difference |= (mask(outcome)[i] ^ wanted[i]) & ~fresh_[i];
    }
    if (difference == 0) {
      agreeing.insert(agreeing.end(), mask(outcome), mask(outcome) + stride_);
    }
  }
  set_ = std::move(agreeing);
}

void Outcomes::write(std::size_t outcome, Tuples& tuples) const {
  tuples.clear();
  for (std::size_t i = 0; i < words_; ++i) {
    for (Mask bits = mask(outcome)[i]; bits != 0; bits &= bits - 1) {
      tuples.push_back(table_[64 * i + std::countr_zero(bits)]);
    }
  }
}

bool Outcomes::has_fresh_individual(std::size_t outcome) const {
  for (std::size_t i = 0; i < words_; ++i) {
    if ((mask(outcome)[i] & fresh_[i]) != 0) {
      return true;
    }
  }
  return false;
}

std::vector<Move> Outcomes::moves_to(std::size_t outcome) const {
  std::vector<Move> moves;
  for (std::size_t at = mask(outcome)[stride_ - 1]; at != 0; at = trails_[at].earlier) {
    moves.push_back(trails_[at].move);
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace doxa::omas
