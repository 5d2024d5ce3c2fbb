#pragma once

#include <iterator>
#include <optional>
#include <span>
#include <vector>

namespace doxa::bdd_engine {

/// Joins neighbours wherever `try_merge` gives a result. Halves are merged before they meet, so
/// operands are of a size, and there is one attempt for each gap.
template <typename Item, typename TryMerge>
std::vector<Item> merge_neighbours(std::span<const Item> items, const TryMerge& try_merge) {
  if (items.size() <= 1) {
    return {items.begin(), items.end()};
  }
  std::vector<Item> upper = merge_neighbours(items.first(items.size() / 2), try_merge);
  std::vector<Item> lower = merge_neighbours(items.subspan(items.size() / 2), try_merge);
  if (std::optional<Item> both = try_merge(upper.back(), lower.front())) {
    upper.pop_back();
    lower.front() = std::move(*both);
  }
  upper.insert(upper.end(), std::make_move_iterator(lower.begin()),
               std::make_move_iterator(lower.end()));
  return upper;
}

}  // namespace doxa::bdd_engine
