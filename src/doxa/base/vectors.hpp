#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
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

}  // namespace doxa
