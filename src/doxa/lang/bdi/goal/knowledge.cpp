#include "doxa/lang/bdi/goal/knowledge.hpp"

#include "doxa/lang/bdi/goal/mental_state.hpp"

namespace doxa::bdi::goal {

const Rules& Knowledge::after(const Terms& terms, std::span<const Module> modules,
                              Term entered) const {
  if (entered == known::tuple) {
    return first_;
  }
  const std::lock_guard lock(cache_->mutex);
  const auto [place, is_new] = cache_->by_entered.try_emplace(entered, first_);
  if (is_new) {
    for (const Term index : terms.arguments(entered)) {
      for (const Rule& rule : modules[position_of(terms, index)].clauses) {
        place->second.add(terms, rule);
      }
    }
  }
  return place->second;
}

}  // namespace doxa::bdi::goal
