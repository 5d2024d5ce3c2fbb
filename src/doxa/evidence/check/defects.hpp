#pragma once

#include <optional>
#include <string>

#include "doxa/model/inspector.hpp"

namespace doxa {

/// The first thing in a sighting that does not fit the model, trusting nothing of the search that
/// gave it. That something lasts for ever is tested in the states that follow, unreduced, up to a
/// few thousand of them. Throws Stopped.
std::optional<std::string> misfit_of(const Sighting& sighting, const Subject& subject,
                                     Inspector& inspector, Budget& budget);

}  // namespace doxa
