#pragma once

#include "doxa/engine/explicit/labelling/product.hpp"
#include "doxa/model/explainer.hpp"

namespace doxa::explicit_engine {

using AcceptedRun = RunOf<StateId>;

/// A shortest run from one of `starts` that is accepted at its last state; failing that, a lasso
/// into the nearest accepting component. There must be one or the other.
AcceptedRun find_accepted_run(const Product& product, std::span<const StateId> starts,
                              Budget& budget);

}  // namespace doxa::explicit_engine
