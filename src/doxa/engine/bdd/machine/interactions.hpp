#pragma once

#include <vector>

#include "doxa/engine/bdd/machine/structure.hpp"

namespace doxa::bdd_engine {

/// Which variables of a System belong near each other in a diagram.
struct Interactions {
  /// Variables, or units, in rising order.
  using Members = std::vector<std::uint32_t>;

  /// Units that one condition or assignment relates.
  struct Tie {
    Members members;
    double weight = 1;
  };

  /// A unit that picks among others, and so should come before them.
  struct Selection {
    std::uint32_t index = 0;
    Members options;
  };

  /// A tie with more members than this says little about any two of them.
  static constexpr std::size_t narrow = 8;

  /// What is placed as one: a variable, or several wide ones that meet in arithmetic and so need
  /// their bits interleaved. In the order of declaration; variables without bits are left out.
  std::vector<Members> units;
  std::vector<Tie> ties;
  std::vector<Selection> selections;
  Members schedulers;
};

Interactions interactions_of(const Structure& structure);

}  // namespace doxa::bdd_engine
