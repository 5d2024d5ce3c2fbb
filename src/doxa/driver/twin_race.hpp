#pragma once

#include <span>

#include "doxa/driver/race.hpp"
#include "doxa/model/twin.hpp"

namespace doxa {

/// Races the contenders on a model that has a twin: the symbolic ones check the twin, and
/// `explicit` the model itself. The job's scoreboard gets states of the model, and its findings,
/// for which the provers show what cannot be reached.
void race_with_twin(const Job& job, std::unique_ptr<Twin> twin,
                    std::span<const Contender> contenders, std::span<const Contender> provers);

/// Runs `engine` on the model in this process. If the model proves large and has a twin, stops,
/// keeps only the verdicts so far, and returns the twin.
std::unique_ptr<Twin> run_until_large(const Job& job, const Engine& engine,
                                      const TwinSource& source);

}  // namespace doxa
