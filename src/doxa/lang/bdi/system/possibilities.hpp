#pragma once

#include <deque>
#include <map>
#include <unordered_set>

#include "doxa/lang/bdi/system/multi_agent_system.hpp"

namespace doxa::bdi {

/// All that the potentials of a system's agents and environment add up to.
class Possibilities {
 public:
  explicit Possibilities(const MultiAgentSystem& mas);

  enum class Finding {
    Never,
    WithKnownNames,  ///< It can occur, if some program has each of its names.
    WithAnyNames,
  };

  /// `agent` is MultiAgentSystem::size() for the environment.
  Finding find(Occurrence::Kind kind, AgentId agent, Term pattern) const;
  const std::vector<Term>& all(Occurrence::Kind kind, AgentId agent) const {
    return places_[place_of(kind, agent)].terms;
  }

 private:
  /// A literal's name, arity and sign. A variable has the name no_term.
  using Signature = std::tuple<Term, std::size_t, bool>;

  /// What can occur as one kind at one agent.
  struct Place {
    std::vector<Term> terms;
    std::unordered_set<Term> known;
    std::map<Signature, std::vector<Term>> by_signature;
    std::unordered_set<Term> universal;
    std::vector<std::size_t> passes_to;
    std::map<Signature, std::vector<std::size_t>> waiting;  ///< Productions, once for each need.
  };

  struct Pending {
    const Production* production = nullptr;
    AgentId owner = 0;
    std::size_t unmet_needs = 0;
  };

  std::size_t place_of(Occurrence::Kind kind, AgentId agent) const {
    return (static_cast<std::size_t>(kind) * (mas_.size() + 1)) + agent;
  }
  Signature signature_of(Term literal) const;
  void enter(const Potential& potential, AgentId owner);
  void fire(const Pending& pending);
  void link(std::size_t from, std::size_t to);
  void add(std::size_t place, Term term);
  void release(Place& place, const Signature& signature);

  const MultiAgentSystem& mas_;
  const Terms& terms_;
  std::vector<Place> places_;
  std::deque<Potential> potentials_;
  std::vector<Pending> pending_;
  std::vector<std::size_t> ready_;                      ///< Productions whose needs are all met.
  std::vector<std::pair<std::size_t, Term>> arrivals_;  ///< What is yet to be added to a place.
  bool makes_names_ = false;
};

}  // namespace doxa::bdi
