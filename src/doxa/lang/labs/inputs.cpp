#include "doxa/lang/labs/inputs.hpp"

#include <fmt/core.h>

namespace doxa::labs {

void Inputs::begin_transition(std::optional<AgentId> owner) {
  owner_ = owner;
  taken_.clear();
  used_.clear();
}

Expr Inputs::choose(Range range) {
  if (range.low == range.high) {
    return system_.expressions.constant(range.low);
  }
  const Key key{owner_, range.low, range.high};
  std::vector<VariableId>& pool = made_[key];
  const std::size_t position = taken_[key]++;
  if (position == pool.size()) {
    pool.push_back(
        system_.add_variable({.name = fmt::format("(input {})", system_.variables.size()),
                              .owner = owner_,
                              .range = range,
                              .is_input = true,
                              .is_hidden = true}));
  }
  used_.push_back(pool[position]);
  return system_.read(pool[position]);
}

}  // namespace doxa::labs
