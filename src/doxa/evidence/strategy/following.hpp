#pragma once

#include <memory>

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

/// The model with its choices made by a strategy from `saved`, a report of `check --strategy`:
/// that for the property `name`, or else the first that seeks a best case. Where the strategy has
/// nothing more to say, the choices are free again. Throws InputError if no strategy fits.
std::unique_ptr<Model> follow_strategy(std::unique_ptr<Model> model, const Report& saved,
                                       const std::string& name, Diagnostics& diagnostics);

}  // namespace doxa
