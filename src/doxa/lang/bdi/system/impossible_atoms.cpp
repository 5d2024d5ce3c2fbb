#include "doxa/lang/bdi/system/impossible_atoms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

/// Beliefs, actions and messages can have these names though no program spells them.
constexpr std::string_view platform_names[] = {
    "send", "sent",    "received", "tell",   "untell",   "achieve", "unachieve", "perform",
    "ask",  "percept", "me",       "agent",  "provider", "timeout", "true",      "false",
    "self", "source",  "df",       "signal", "imp",      "int"};

/// Each suggestion compares against every name, so a file full of slips gets only some.
constexpr std::size_t most_suggestions = 50;

Occurrence::Kind occurrence_of(const Proposition& proposition) {
  using enum Occurrence::Kind;
  constexpr Occurrence::Kind by_modality[] = {Belief, Goal, Pursuit, PlannedAction};
  switch (proposition.kind) {
    case Proposition::Kind::Mental:
      return by_modality[static_cast<int>(proposition.modality)];
    case Proposition::Kind::LastAction:
      return Action;
    case Proposition::Kind::Percept:
      return Percept;
    default:
      return Fact;
  }
}

/// As a property would spell it.
std::string pattern_text(Terms& terms, Term term) {
  return excerpt_of(terms, rewrite(terms, term, [&](Term part) {
                      const bool is_open =
                          terms.is_variable(part) || terms.kind(part) == TermKind::Arithmetic;
                      return is_open ? terms.atom("_") : no_term;
                    }));
}

std::size_t count_own_terms(Terms& terms) {
  for (const std::string_view name : platform_names) {
    terms.atom(name);
  }
  return terms.count();
}

}  // namespace

ImpossibleAtoms::ImpossibleAtoms(const MultiAgentSystem& mas)
    : mas_(mas), terms_(mas.terms()), own_terms_(count_own_terms(terms_)) {}

std::vector<AgentId> ImpossibleAtoms::places_of(const Proposition& proposition) const {
  if (proposition.kind != Proposition::Kind::Percept) {
    return {proposition.agent};
  }
  return indices_below<AgentId>(mas_.size());
}

Term ImpossibleAtoms::unknown_name_in(Term pattern) const {
  const std::vector<Term> unknown = subterms_if(terms_, pattern, [&](Term term) {
    return terms_.kind(terms_.name(term)) == TermKind::Atom && terms_.name(term) >= own_terms_;
  });
  return unknown.empty() ? no_term : terms_.name(unknown.front());
}

bool ImpossibleAtoms::contains(const Proposition& proposition) {
  if (proposition.pattern == no_term) {
    return false;
  }
  const Occurrence::Kind kind = occurrence_of(proposition);
  if (kind == Occurrence::Kind::Action && is_print_action(terms_, proposition.pattern)) {
    return true;
  }
  if (!possibilities_) {
    possibilities_.emplace(mas_);
  }
  const Possibilities::Finding enough = unknown_name_in(proposition.pattern) == no_term
                                            ? Possibilities::Finding::WithKnownNames
                                            : Possibilities::Finding::WithAnyNames;
  const auto can_occur = [&](Occurrence::Kind as) {
    return std::ranges::any_of(places_of(proposition), [&](AgentId agent) {
      return possibilities_->find(as, agent, proposition.pattern) >= enough;
    });
  };
  return !can_occur(kind) ||
         (kind == Occurrence::Kind::Pursuit && !can_occur(Occurrence::Kind::Goal));
}

std::string ImpossibleAtoms::hint_for(const Proposition& proposition) {
  const Term pattern = terms_.core(proposition.pattern);
  if (proposition.kind == Proposition::Kind::LastAction && is_print_action(terms_, pattern)) {
    return "D does not see print; ItD does";
  }
  if (++suggestions_ > most_suggestions) {
    return {};
  }
  if (const Term unknown = unknown_name_in(proposition.pattern); unknown != no_term) {
    return nearest_name(unknown);
  }
  std::set<std::string> namesakes;
  std::set<std::string> names;
  for (const AgentId agent : places_of(proposition)) {
    for (const Term term : possibilities_->all(occurrence_of(proposition), agent)) {
      const Term core = terms_.core(term);
      if (terms_.name(core) == terms_.name(pattern)) {
        namesakes.insert(pattern_text(terms_, core));
      } else if (is_plain_literal(terms_, core)) {
        names.emplace(terms_.characters(terms_.name(core)));
      }
    }
  }
  if (!namesakes.empty()) {
    const std::string nearest = did_you_mean(pattern_text(terms_, pattern),
                                             std::vector(namesakes.begin(), namesakes.end()));
    return nearest.empty() ? fmt::format("did you mean '{}'?", *namesakes.begin()) : nearest;
  }
  const std::string elsewhere = other_modality(proposition);
  return !elsewhere.empty() || !is_plain_literal(terms_, pattern)
             ? elsewhere
             : did_you_mean(terms_.characters(terms_.name(pattern)),
                            std::vector(names.begin(), names.end()));
}

std::string ImpossibleAtoms::nearest_name(Term name) const {
  std::vector<std::string> names;
  for (Term term = known::default_space; term < own_terms_; ++term) {
    if (terms_.kind(term) == TermKind::Atom) {
      names.emplace_back(terms_.characters(term));
    }
  }
  return did_you_mean(terms_.characters(name), names);
}

/// The same thing, in another role or at another agent.
std::string ImpossibleAtoms::other_modality(const Proposition& proposition) const {
  using enum Occurrence::Kind;
  const std::string text = pattern_text(terms_, proposition.pattern);
  const auto occurs = [&](Occurrence::Kind kind, AgentId agent) {
    return std::ranges::any_of(possibilities_->all(kind, agent), [&](Term term) {
      return terms_.name(terms_.core(term)) == terms_.name(terms_.core(proposition.pattern)) &&
             could_match(terms_, proposition.pattern, term);
    });
  };
  for (AgentId turn = 0; turn < mas_.size(); ++turn) {
    const AgentId agent = (proposition.agent + turn) % mas_.size();
    for (const auto& [kind, letter] : {std::pair(Belief, 'B'), {Goal, 'G'}, {Action, 'D'}}) {
      if (occurs(kind, agent)) {
        return fmt::format("did you mean '{}({}, {})'?", letter, mas_.name_of(agent), text);
      }
    }
  }
  return occurs(Fact, mas_.size()) ? fmt::format("did you mean 'Fact({})'?", text) : "";
}

}  // namespace doxa::bdi
