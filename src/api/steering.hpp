#pragma once

#include <memory>

#include "doxa/model/model.hpp"
#include "doxa/report/result.hpp"

namespace doxa {

/// The model with its choices made by a strategy from `saved`, a report of `check --strategy`:
/// that for the property `name`, or else the first that seeks a best case. Where the strategy has
/// nothing more to say, the choices are free again. Throws InputError if no strategy fits.
std::unique_ptr<Model> steer(std::unique_ptr<Model> model, const Report& saved,
                             const std::string& name, Diagnostics& diagnostics);

}  // namespace doxa
