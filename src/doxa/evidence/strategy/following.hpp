#pragma once

#include <memory>

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

inline constexpr Word no_node = ~Word{0};

/// The controller's node on coming to `state` from `node`, or at the start; or else no_node.
Word node_after(const std::vector<ControllerNode>& nodes, std::optional<Word> node,
                const Word* state);
/// Whether each node makes a choice that the model has, and goes on to outcomes of that.
bool is_controller_of(const std::vector<ControllerNode>& nodes, Stepper& stepper);

/// The model with its choices made by a strategy from `saved`, a report of `check --strategy`:
/// that for the property `name`, or else the first that seeks a best case. Where the strategy has
/// nothing more to say, the choices are free again. Throws InputError if no strategy fits.
std::unique_ptr<Model> follow_strategy(std::unique_ptr<Model> model, const Report& saved,
                                       const std::string& name, Diagnostics& diagnostics);

}  // namespace doxa
