#pragma once

#include <optional>
#include <vector>

#include "doxa/engine/explicit/labelling/product.hpp"

namespace doxa::explicit_engine {

/// Finds the strongly connected components of a product, in time linear in what it visits over all
/// calls. A component is accepting if a cycle in it takes every mark and is fair.
class ComponentSearch {
 public:
  enum class Aim {
    Decide,  ///< Only whether some run is accepted: stop as soon as one is.
    Map,     ///< Tell apart all accepting components that can be reached.
  };

  ComponentSearch(const Product& product, Aim aim, Budget& budget);

  /// Searches from `state`. With Aim::Decide, returns whether some run from it is accepted.
  bool search(StateId state);
  /// With Aim::Map, the number of the accepting component that a visited node lies in.
  std::optional<std::uint32_t> accepting_component(Product::Node node) const;

  /// Those of the first `count` states from which some run is accepted.
  static StateSet accepted_starts(const Product& product, std::size_t count, Budget& budget);

 private:
  struct Frame {
    Product::Node node;
    std::uint32_t edge = 0;
    std::uint32_t successor = 0;
  };

  struct Root {
    std::uint32_t first = 0;  ///< The component's place in `live_`.
    bool accepting = false;
    Automaton::Marks marks = 0;
    Automaton::Marks entry_marks = 0;  ///< Those of the edge that led into it.
  };

  // The next three return true when they have found an accepted run and the search can end.
  bool enter(Product::Node node, Automaton::Marks marks);
  bool merge(std::uint32_t place, Automaton::Marks marks);
  bool advance();
  void leave();
  void accept_live_nodes();

  const Product& product_;
  Aim aim_;
  Budget& budget_;
  PageArray<std::uint32_t> status_;
  std::vector<Frame> frames_;
  std::vector<std::size_t> live_;
  std::vector<Root> roots_;
  std::size_t fairness_words_;
  std::vector<std::uint64_t> unmet_fairness_;  ///< `fairness_words_` for each root.
  std::uint32_t components_ = 0;
  std::uint32_t entered_ = 0;
};

}  // namespace doxa::explicit_engine
