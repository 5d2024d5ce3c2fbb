#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <type_traits>
#include <vector>

namespace doxa {

/// What `function` gives for each item, called in their order.
template <typename Range, typename Function>
auto transformed(const Range& items, const Function& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) {
    results.push_back(std::invoke(function, item));
  }
  return results;
}

/// The items that pass the test, in their order.
template <typename Range, typename Test>
auto filtered(const Range& items, const Test& test) {
  std::vector<typename Range::value_type> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), std::cref(test));
  return kept;
}

template <typename T, typename Range = std::initializer_list<T>>
void append_all(std::vector<T>& to, const Range& more) {
  to.insert(to.end(), std::begin(more), std::end(more));
}

template <typename Range, typename T, typename Projection = std::identity>
bool contains(const Range& items, const T& value, Projection projection = {}) {
  return std::ranges::find(items, value, projection) != std::end(items);
}

/// Sorts the items and drops the repeats.
template <typename T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// 0, 1, ..., count - 1.
template <typename T>
std::vector<T> indices_below(std::size_t count) {
  std::vector<T> indices(count);
  std::iota(indices.begin(), indices.end(), T{0});
  return indices;
}

}  // namespace doxa
