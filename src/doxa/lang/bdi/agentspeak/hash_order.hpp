#pragma once

// Jason keeps percepts, the names of agents and waiting intentions in hash tables, whose order a
// program cannot count on. So any order is tried, but only as far as a query depends on it. For
// percepts and names, the answers are remembered as a partial order, the transitively closed set of
// (Table, Earlier, Later), and so a run never sees two orders that contradict each other.

#include <vector>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/terms/choices.hpp"

namespace doxa::bdi::agentspeak {

class HashOrder : Forms {
 public:
  /// How much of the order of its solutions the asker of a query can tell.
  enum class Demand { None, First, All };

  HashOrder(const Forms& forms, Choices& choices) : Forms(forms), choices_(choices) {}

  /// The position of the key that comes first. `order` learns that it does.
  std::size_t first(std::vector<Term>& order, Term table, const std::vector<Term>& keys);
  std::vector<Term> ordered(std::vector<Term>& order, Term table, std::vector<Term> keys);
  static void forget(const Terms& terms, std::vector<Term>& order, Term table, Term key);

  /// The items in any order that `wanted` can tell from the others. This is not remembered.
  template <typename T>
  std::vector<T> shuffled(std::vector<T> items, Demand wanted = Demand::All) {
    const std::size_t places = wanted == Demand::All ? items.size() : wanted == Demand::First;
    for (std::size_t i = 0; i < std::min(places, items.size()); ++i) {
      const auto from = items.begin() + static_cast<std::ptrdiff_t>(i);
      const auto chosen = from + static_cast<std::ptrdiff_t>(choices_.choose(items.size() - i));
      std::rotate(from, chosen, chosen + 1);
    }
    return items;
  }

  Demand demand = Demand::None;  ///< Of the query that is being answered.
  /// Whether the program looks at the order of the lists that this query makes.
  bool sees_lists = true;

 private:
  std::size_t choose_first(std::vector<Term>& order, Term table, const std::vector<Term>& keys);

  Choices& choices_;
};

}  // namespace doxa::bdi::agentspeak
