// What a script's text says that it may read, write and give away.
#pragma once

#include <set>

#include "doxa/lang/bdi/environment/script.hpp"

namespace doxa::bdi::env {

Wording wording_of(const Script& script, Terms& terms);

FactAccess access_of(const Script& script, FactAccess::Occasion occasion, Term subject,
                     const Context& context);

/// The arguments of facts that a condition can hand on. The others are only ever compared with a
/// constant or with the agent that the clause is for.
class Exposure {
 public:
  Exposure(const Script& script, Terms& terms);

  std::vector<Term> revealed(Term world, const Context& context) const;
  /// Whether the order of the agents, or of facts, can decide anything unnoticed.
  bool depends_on_order() const { return depends_on_order_; }

 private:
  /// `whole` has every occurrence of the query's variables, and `own` is the clause's agent.
  void add_query(Term query, Term whole, Term own, bool takes_first);
  void add_effects(const Effects& effects, Term whole, Term own);

  Terms& terms_;
  std::set<std::pair<Term, std::size_t>> places_;  ///< A functor, and the number of an argument.
  bool reveals_all_facts_ = false;
  bool reveals_all_agents_ = false;
  bool depends_on_order_ = false;
};

}  // namespace doxa::bdi::env
