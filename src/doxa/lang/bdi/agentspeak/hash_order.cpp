#include "doxa/lang/bdi/agentspeak/hash_order.hpp"

#include <algorithm>

#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {

std::size_t HashOrder::first(std::vector<Term>& order, Term table, const std::vector<Term>& keys) {
  const std::size_t chosen = choose_first(order, table, keys);
  order = parts(make_set(terms, order));
  return chosen;
}

/// Leaves the entries in no lasting order, which is cheaper.
std::size_t HashOrder::choose_first(std::vector<Term>& order, Term table,
                                    const std::vector<Term>& keys) {
  const auto precedes = [&](Term earlier, Term later) {
    return contains(order, terms.tuple({table, earlier, later}));
  };
  const std::vector<std::size_t> possible =
      filtered(indices_below<std::size_t>(keys.size()), [&](std::size_t index) {
        return order.empty() ||
               std::ranges::none_of(keys, [&](Term other) { return precedes(other, keys[index]); });
      });
  const std::size_t chosen = possible[choices_.choose(possible.size())];

  std::vector<Term> earlier = {keys[chosen]};
  std::vector<Term> later = filtered(keys, [&](Term key) { return key != keys[chosen]; });
  for (const Term entry : order) {
    if (part(entry, 0) == table && part(entry, 2) == keys[chosen]) {
      earlier.push_back(part(entry, 1));
    } else if (part(entry, 0) == table && contains(keys, part(entry, 1))) {
      later.push_back(part(entry, 2));
    }
  }
  for (const Term one : earlier) {
    append_all(order,
               transformed(later, [&](Term other) { return terms.tuple({table, one, other}); }));
  }
  sort_unique(order);
  return chosen;
}

std::vector<Term> HashOrder::ordered(std::vector<Term>& order, Term table, std::vector<Term> keys) {
  std::vector<Term> result;
  while (!keys.empty()) {
    const std::size_t next = keys.size() == 1 ? 0 : choose_first(order, table, keys);
    result.push_back(keys[next]);
    keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(next));
  }
  order = parts(make_set(terms, order));
  return result;
}

void HashOrder::forget(const Terms& terms, std::vector<Term>& order, Term table, Term key) {
  std::erase_if(order, [&](Term entry) {
    const std::span<const Term> parts = terms.arguments(entry);
    return parts.size() == 3 && parts[0] == table && (parts[1] == key || parts[2] == key);
  });
}

}  // namespace doxa::bdi::agentspeak
