// The least fixpoint of the productions, by counting each one's unmet needs (Dowling and Gallier,
// 1984). Needs are met by signature alone. That keeps the work linear, and leaves what depends on a
// program's data to the search: only a slip, or a missing part, makes an atom impossible.

#include "doxa/lang/bdi/system/possibilities.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

constexpr std::tuple<Term, std::size_t, bool> any_signature{no_term, 0, false};

}  // namespace

Possibilities::Possibilities(const MultiAgentSystem& mas)
    : mas_(mas), terms_(mas.terms()), places_(Occurrence::kinds * (mas.size() + 1)) {
  using enum Occurrence::Kind;
  const AgentId all = mas.size();
  for (AgentId agent = 0; agent < all; ++agent) {
    link(place_of(Action, agent), place_of(Action, all));
    for (const Occurrence::Kind kind : {Percept, Told, Requested, Question, Lesson}) {
      link(place_of(kind, all), place_of(kind, agent));
    }
    enter(potentials_.emplace_back(mas.agent(agent).potential(mas.context(agent))), agent);
  }
  if (mas.setup().environment) {
    enter(potentials_.emplace_back(mas.environment().potential(mas.context(all))), all);
  }
  while (!ready_.empty() || !arrivals_.empty()) {
    for (const std::size_t production : std::exchange(ready_, {})) {
      fire(pending_[production]);
    }
    for (const auto& [place, term] : std::exchange(arrivals_, {})) {
      add(place, term);
    }
  }
}

Possibilities::Signature Possibilities::signature_of(Term literal) const {
  const Term core = terms_.core(literal);
  const bool is_negated = terms_.is(core, known::negated, 1);
  const Term positive = is_negated ? terms_.core(terms_.argument(core, 0)) : core;
  return terms_.is_variable(positive)
             ? any_signature
             : Signature{terms_.name(positive), terms_.arguments(positive).size(), is_negated};
}

void Possibilities::enter(const Potential& potential, AgentId owner) {
  makes_names_ = makes_names_ || potential.makes_names;
  for (const Production& production : potential.productions) {
    for (const Occurrence& need : production.needs) {
      places_[place_of(need.kind, owner)].waiting[signature_of(need.term)].push_back(
          pending_.size());
    }
    if (production.needs.empty()) {
      ready_.push_back(pending_.size());
    }
    pending_.push_back({&production, owner, production.needs.size()});
  }
}

void Possibilities::fire(const Pending& pending) {
  for (const auto& [kind, term, addressee, is_universal] : pending.production->gives) {
    if (addressee == no_term) {
      arrivals_.emplace_back(place_of(kind, pending.owner), term);
      if (is_universal) {
        places_[place_of(kind, pending.owner)].universal.insert(term);
      }
    } else if (terms_.kind(addressee) != TermKind::Atom) {
      arrivals_.emplace_back(place_of(kind, mas_.size()), term);
    } else {
      for (const AgentId agent : mas_.addressees(addressee)) {
        arrivals_.emplace_back(place_of(kind, agent), term);
      }
    }
  }
  for (const auto& [from, to] : pending.production->passes) {
    link(place_of(from, pending.owner), place_of(to, pending.owner));
  }
}

void Possibilities::link(std::size_t from, std::size_t to) {
  std::vector<std::size_t>& targets = places_[from].passes_to;
  // Only an agent's own links repeat, and it has few.
  if (from % (mas_.size() + 1) != mas_.size() && contains(targets, to)) {
    return;
  }
  targets.push_back(to);
  for (const Term term : places_[from].terms) {
    arrivals_.emplace_back(to, term);
  }
}

void Possibilities::add(std::size_t place, Term term) {
  Place& here = places_[place];
  if (!here.known.insert(term).second) {
    return;
  }
  const Signature signature = signature_of(term);
  here.terms.push_back(term);
  here.by_signature[signature].push_back(term);
  for (const std::size_t target : here.passes_to) {
    arrivals_.emplace_back(target, term);
  }
  release(here, any_signature);
  release(here, signature);
  while (signature == any_signature && !here.waiting.empty()) {
    release(here, Signature(here.waiting.begin()->first));
  }
}

void Possibilities::release(Place& place, const Signature& signature) {
  if (const auto met = place.waiting.extract(signature)) {
    for (const std::size_t production : met.mapped()) {
      if (--pending_[production].unmet_needs == 0) {
        ready_.push_back(production);
      }
    }
  }
}

Possibilities::Finding Possibilities::find(Occurrence::Kind kind, AgentId agent,
                                           Term pattern) const {
  const Place& place = places_[place_of(kind, agent)];
  const auto matches = [&](Term term) { return could_match(terms_, pattern, term); };
  const auto has_match = [&](const Signature& signature) {
    const auto found = place.by_signature.find(signature);
    return found != place.by_signature.end() && std::ranges::any_of(found->second, matches);
  };
  const Signature signature = signature_of(pattern);
  if (signature == any_signature
          ? place.terms.empty()
          : !place.known.contains(pattern) && !has_match(signature) && !has_match(any_signature)) {
    return Finding::Never;
  }
  return makes_names_ || std::ranges::any_of(place.universal, matches) ? Finding::WithAnyNames
                                                                       : Finding::WithKnownNames;
}

}  // namespace doxa::bdi
