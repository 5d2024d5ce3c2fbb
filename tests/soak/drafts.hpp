#pragma once

// Random models in each language, as source text. Each is small and valid.

#include <algorithm>

#include "soak/sample.hpp"
#include "support/random_text.hpp"

namespace doxa::soak {

/// A model that has no formulas yet.
struct Draft {
  Sample sample;
  std::vector<std::string> atoms;  ///< Those that vary from state to state will be used.
  bool has_obligations = false;
  int measures = 0;  ///< How many probabilities and costs to ask for.
  /// Its agents are alike or take private steps, so its formulas should let the reductions apply.
  bool is_reducible = false;
};

Draft draft_can(Random& random);
Draft draft_uncertain_can(Random& random);
Draft draft_multi_assignment(Random& random);
Draft draft_single_assignment(Random& random);
Draft draft_interleaved(Random& random);
Draft draft_processes(Random& random);
Draft draft_labs(Random& random);
Draft draft_swarm(Random& random);
Draft draft_gwendolen(Random& random);
Draft draft_eass(Random& random);
Draft draft_agentspeak(Random& random);
Draft draft_goal(Random& random);
Draft draft_mixed_agents(Random& random);
Draft draft_open_system(Random& random);
Draft draft_open_system_with_traps(Random& random);

/// `count` texts that follow one pattern.
inline std::vector<std::string> random_texts(std::size_t count, std::string_view pattern,
                                             const Grammar& grammar, Random& random) {
  std::vector<std::string> texts(count);
  std::ranges::generate(texts, [&] { return random_text(pattern, grammar, random); });
  return texts;
}

}  // namespace doxa::soak
