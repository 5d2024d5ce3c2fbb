#include "doxa/model/system/interpreter/dispatch.hpp"

#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::interpreter {

// An item goes under the variable that splits the items into the most buckets.
Dispatch::Dispatch(const System& system, const FrameLayout& layout,
                   const std::vector<std::vector<Expr>>& guards, bool may_read_inputs) {
  std::vector<std::vector<Comparison>> pins(guards.size());
  std::map<VariableId, std::set<Value>> pinned_values;
  for (std::size_t item = 0; item < guards.size(); ++item) {
    for (const Expr conjunct : guards[item]) {
      const std::optional<Comparison> pin = as_comparison(system, conjunct);
      if (pin && pin->kind == Comparison::Kind::Equal && !pin->negated &&
          (may_read_inputs || !layout[pin->variable].is_input)) {
        pins[item].push_back(*pin);
        pinned_values[pin->variable].insert(pin->constant);
      }
    }
  }
  std::vector<std::uint32_t> unpinned;
  std::map<VariableId, std::vector<std::vector<std::uint32_t>>> buckets;
  for (std::uint32_t item = 0; item < guards.size(); ++item) {
    const Comparison* best = nullptr;
    std::size_t best_split = 0;
    for (const Comparison& pin : pins[item]) {
      const std::size_t split = pinned_values[pin.variable].size();
      const bool is_dense = value_count(system.variables[pin.variable].range) <= 16 * split;
      if (is_dense && split > best_split) {
        best = &pin;
        best_split = split;
      }
    }
    if (best == nullptr) {
      unpinned.push_back(item);
      continue;
    }
    const Range range = system.variables[best->variable].range;
    buckets[best->variable].resize(value_count(range));
    buckets[best->variable][best->constant - range.low].push_back(item);
  }
  for (const auto& [variable, by_value] : buckets) {
    add_key(layout[variable], by_value);
  }
  if (!unpinned.empty()) {
    add_key({}, {unpinned});
  }
}

void Dispatch::add_key(const Slot& slot, const std::vector<std::vector<std::uint32_t>>& buckets) {
  keys_.push_back({slot, starts_.size() - 1});
  for (const std::vector<std::uint32_t>& bucket : buckets) {
    append_all(items_, bucket);
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    usual_visits_ += static_cast<double>(bucket.size()) / static_cast<double>(buckets.size());
  }
}

}  // namespace doxa::interpreter
