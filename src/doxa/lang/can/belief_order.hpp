#pragma once

#include <string_view>
#include <tuple>

namespace doxa::can {

/// Alphabetical, except that a final number counts by its size. So at_1, at_2, … at_10 are
/// neighbours, and the beliefs of a state fall into few ranges.
struct BeliefOrder {
  bool operator()(std::string_view left, std::string_view right) const {
    const auto key = [](std::string_view name) {
      return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(), name);
    };
    return key(left) < key(right);
  }
};

}  // namespace doxa::can
