#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"
#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi::agentspeak {

struct Options {
  bool every_plan = false;        ///< Any applicable plan may be chosen, not only the first.
  std::size_t random_values = 5;  ///< How many values stand for the numbers from 0 up to 1.
};

/// An .asl file with those that it includes. See forms.hpp for the terms.
struct Program {
  std::vector<Term> beliefs;
  std::vector<Term> goals;
  std::vector<Term> plans;  ///< The user's, then those that answer messages.
  std::vector<Term> rule_terms;
  Rules rules;
  std::unordered_map<Term, Location> sites;
  std::unordered_map<Term, Location> written_plans;  ///< The whole of each, by its site.
  std::vector<Mention> mentions;
  Options options;

  /// Nowhere for a plan that another agent wrote, or that is built in.
  Location location_of(Term site) const {
    const auto found = sites.find(site);
    return found == sites.end() ? Location() : found->second;
  }
};

}  // namespace doxa::bdi::agentspeak
