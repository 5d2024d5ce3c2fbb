#pragma once

#include <vector>

#include "doxa/engine/bdd/diagram/events.hpp"
#include "doxa/engine/bdd/machine/symbols.hpp"

namespace doxa::bdd_engine {

/// One of the diagrams whose conjunction is a relation.
struct Factor {
  explicit Factor(Bdd diagram)
      : function(std::move(diagram)), support(function.support()), size(function.size()) {}

  Bdd function;
  std::vector<Var> support;
  std::size_t size;
};

/// Fewer factors with the same conjunction, once the `hidden` inputs are quantified. Factors are
/// joined, and inputs removed, only as far as the diagrams stay small.
std::vector<Factor> compacted(std::vector<Factor> factors, std::span<const VariableId> hidden,
                              const Symbols& symbols);

/// A relation that is too large for one diagram. An image takes in one factor at a time, and
/// quantifies each variable after the last factor that reads it (Burch, Clarke and Long, 1991).
class Conjunction {
 public:
  /// `written` and `hidden` are cubes: what the steps may change, and the inputs to quantify.
  Conjunction(const std::vector<Factor>& factors, const Bdd& written, const Bdd& hidden);

  Bdd step(const Bdd& states, Direction direction) const;
  /// The steps from `states`, in one diagram.
  Event event_from(const Bdd& states) const;

 private:
  struct Stage {
    Bdd factor;
    Bdd quantified;
  };
  using Schedule = std::vector<Stage>;

  static Schedule schedule(const std::vector<Factor>& factors, const Bdd& quantified);
  static Bdd multiply(Bdd product, const Schedule& stages);

  Bdd written_;
  Schedule forward_;
  Schedule backward_;
  Schedule whole_;
};

}  // namespace doxa::bdd_engine
