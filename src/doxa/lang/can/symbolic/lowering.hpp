#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "doxa/lang/can/layout.hpp"
#include "doxa/lang/can/symbolic/outline.hpp"
#include "doxa/model/system/system.hpp"

namespace doxa::can {

/// A program with one belief base as a System. Belief `b` is variable `b`.
struct Lowered {
  struct Intention {
    const Outline* outline = nullptr;
    VariableId first_cell = 0;
  };

  System system;
  std::deque<Outline> outlines;
  std::vector<Intention> intentions;  ///< By origin.
  /// Without tags an intention that has ended is anyone's, so these count them.
  std::optional<VariableId> succeeded;
  std::optional<VariableId> failed;
  std::optional<VariableId> turn;
  std::optional<VariableId> mover;  ///< An origin, or their number for nobody.
  AtomId first_probe = 0;           ///< From here on the atoms are the probes of Coverage.

  Layout::Words state_of(std::span<const Value> values, Layout& layout) const;
};

/// No recursive event is posted inside `max_depth` plans; a state that would is cut off. The
/// program must have no uncertain belief. Throws NoTwin.
Lowered lower(Terms& terms, const Base& base, Word max_depth);

}  // namespace doxa::can
