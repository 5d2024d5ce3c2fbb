#pragma once

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/model.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

StrategyTable table_of(const Strategy& strategy, const Model& model, Narrator& narrator);

// Both give one readable rule a line.
std::vector<std::string> rules_of(const StrategyTable& table);
std::vector<std::string> rules_of(const std::vector<ControllerNode>& controller, bool counts_steps,
                                  Narrator& narrator, Budget& budget);

}  // namespace doxa
