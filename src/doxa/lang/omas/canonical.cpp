// McKay's individualisation and refinement. Each individual gets a colour, a hash of its type and
// of the tuples and colours around it, which no renaming changes. Where some still share a colour,
// each of them in turn is told apart and the colours are refined again. Every leaf of this search
// orders all individuals, and the least set of tuples over all leaves is the canonical one. A
// collision of hashes only makes the search longer.

#include "doxa/lang/omas/canonical.hpp"

#include <bit>
#include <numeric>

namespace doxa::omas {

void Canonicaliser::index(const Tuples& tuples) {
  members_.clear();
  rows_.clear();
  for (const Tuple tuple : tuples) {
    Row& row = rows_.emplace_back(Row{tuple.relation()});
    for (; tuple[row.arity] != nobody; ++row.arity) {
      const Individual who = tuple[row.arity];
      Member& member = member_of_[who];
      if (member >= members_.size() || members_[member] != who) {
        member = static_cast<Member>(members_.size());
        members_.push_back(who);
      }
      row.members[row.arity] = member;
    }
  }
  colours_.resize(std::max(colours_.size(), members_.size() + 1));
  colours_[0].clear();
  for (const Individual who : members_) {
    colours_[0].push_back(hash_combine(1, specification_.is_constant(who) ? who : type_of(who)));
  }
  traits_.assign(members_.size(), 0);
  for (const Row& row : rows_) {
    traits_[row.members[0]] += row.arity == 1 ? hash_combine(1, row.relation) : 0;
  }
  order_.resize(members_.size());
  std::iota(order_.begin(), order_.end(), Member{0});
}

std::size_t Canonicaliser::count_colours(const Colours& colours) {
  // With traits first, alike states get alike names, and so share more of their outcomes.
  std::ranges::sort(order_, {},
                    [&](Member member) { return std::pair(traits_[member], colours[member]); });
  std::size_t count = 0;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    count += i == 0 || colours[order_[i]] != colours[order_[i - 1]] ? 1 : 0;
  }
  return count;
}

void Canonicaliser::refine(Colours& colours) {
  for (std::size_t before = 0; before < members_.size();) {
    sums_ = colours;
    for (const Row& row : rows_) {
      std::uint64_t hash = row.relation;
      for (unsigned column = 0; column < row.arity; ++column) {
        hash = hash_combine(hash, colours[row.members[column]]);
      }
      for (unsigned column = 0; column < row.arity; ++column) {
        sums_[row.members[column]] += std::rotl(hash, static_cast<int>(13 * column));
      }
    }
    colours.swap(sums_);
    const std::size_t count = count_colours(colours);
    if (count <= before) {
      return;
    }
    before = count;
  }
}

std::size_t Canonicaliser::search(std::size_t depth) {
  Colours& colours = colours_[depth];
  refine(colours);
  const auto tie =
      std::ranges::adjacent_find(order_, {}, [&](Member member) { return colours[member]; });
  if (tie == order_.end()) {
    return visit_leaf();
  }
  if (depth == members_.size()) {
    throw InternalError("the individuals of a state could not be told apart");
  }
  const std::uint64_t shared = colours[*tie];
  for (std::size_t member = 0; member < members_.size(); ++member) {
    if (colours[member] != shared) {
      continue;
    }
    colours_[depth + 1] = colours;
    colours_[depth + 1][member] = hash_combine(shared, depth);
    leaf_.choices.resize(depth);
    leaf_.choices.push_back(static_cast<Member>(member));
    if (const std::size_t resume = search(depth + 1); resume < depth) {
      return resume;
    }
  }
  return depth;
}

std::size_t Canonicaliser::visit_leaf() {
  std::array<unsigned, type_limit> used{};
  leaf_.names.resize(members_.size());
  for (const Member member : order_) {
    const Individual who = members_[member];
    const TypeId type = type_of(who);
    leaf_.names[member] =
        specification_.is_constant(who)
            ? who
            : individual(type, specification_.types[type].constants.size() + used[type]++);
  }
  leaf_.tuples.clear();
  for (const Row& row : rows_) {
    Tuple& tuple = leaf_.tuples.emplace_back(row.relation);
    for (unsigned column = 0; column < row.arity; ++column) {
      tuple.set(column, leaf_.names[row.members[column]]);
    }
  }
  std::ranges::sort(leaf_.tuples);

  const auto same_name = [&](Member own, Member best) {
    return leaf_.names[own] == best_.names[best];
  };
  if (!has_best_ || leaf_.tuples < best_.tuples) {
    best_ = leaf_;
    has_best_ = true;
  } else if (leaf_.tuples == best_.tuples &&
             std::ranges::equal(leaf_.choices, best_.choices, same_name)) {
    // A symmetry maps the best leaf's choices to these, so from where they part nothing is new.
    return std::ranges::mismatch(leaf_.choices, best_.choices).in1 - leaf_.choices.begin();
  }
  return leaf_.choices.size();
}

const Tuples& Canonicaliser::canonical(const Tuples& tuples) {
  index(tuples);
  has_best_ = false;
  leaf_.choices.clear();
  search(0);
  return best_.tuples;
}

std::vector<std::pair<Individual, Individual>> Canonicaliser::last_renaming() const {
  std::vector<std::pair<Individual, Individual>> pairs;
  for (std::size_t member = 0; member < members_.size(); ++member) {
    if (!specification_.is_constant(members_[member])) {
      pairs.emplace_back(members_[member], best_.names[member]);
    }
  }
  return pairs;
}

}  // namespace doxa::omas
