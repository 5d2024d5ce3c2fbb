// Copies are interchangeable if no text spells their names, and no step looks at the spelling. The
// first is read off the programs. The second is not known in advance, as `X < Y` may compare
// numbers or names: the steps that have been computed report it to AgentNames. If none of those in
// a reduced space has, then by induction each renamed step is a step, and the reduction was sound.
#include "doxa/lang/bdi/system/fleet_symmetry.hpp"

#include <algorithm>
#include <cctype>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

FleetSymmetry::FleetSymmetry(const MultiAgentSystem& mas, const Dependencies& dependencies)
    : mas_(mas), names_(mas.names()), dependencies_(dependencies) {
  const Context context = mas.context(mas.size());
  if (!names_.has_copies() || !dependencies.wording() || !context.tries_every_order ||
      (mas.setup().environment && !mas.environment().can_be_renamed(context))) {
    return;
  }
  const std::vector<bool> is_singular = find_singular();
  for (const std::vector<AgentId>& fleet : names_.fleets()) {
    std::map<std::vector<Term>, std::vector<AgentId>> by_groups;
    for (const AgentId agent : fleet) {
      const auto has_agent = [&](Term group) { return contains(mas.addressees(group), agent); };
      if (!is_singular[agent] && dependencies.outlook(agent).traits().can_be_renamed) {
        by_groups[filtered(context.groups, has_agent)].push_back(agent);
      }
    }
    for (const auto& [groups, members] : by_groups) {
      if (members.size() > 1) {
        candidates_.push_back(members);
      }
    }
  }
  std::ranges::sort(candidates_);
}

std::vector<bool> FleetSymmetry::find_singular() const {
  Terms& terms = mas_.terms();
  const Context context = mas_.context(mas_.size());
  std::vector<bool> is_singular(mas_.size());
  std::vector<Term> text = dependencies_.wording()->terms;
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    try {
      text.push_back(mas_.agent(agent).initial(mas_.context(agent)));
    } catch (const Fault&) {
      return std::vector(mas_.size(), true);
    }
  }
  for (const AgentId agent : names_.agents_in(text)) {
    is_singular[agent] = true;
  }
  // Sets are in the order of their spelling, in which robot2x would come between two robots.
  append_all(text, context.agents);
  const std::vector<Term> atoms = subterms_if(terms, terms.tuple(text), [&](Term each) {
    return terms.kind(terms.name(each)) == TermKind::Atom;
  });
  for (const std::vector<AgentId>& fleet : names_.fleets()) {
    const std::string& stem = mas_.setup().members[fleet.front()].copy_of;
    const auto is_between = [&](Term each) {
      const std::string_view name = terms.characters(terms.name(each));
      const std::span<const AgentId> named = mas_.addressees(terms.name(each));
      return name.size() > stem.size() && name.starts_with(stem) &&
             std::isdigit(static_cast<unsigned char>(name[stem.size()])) != 0 &&
             (named.size() != 1 || !contains(fleet, named.front()));
    };
    if (std::ranges::any_of(atoms, is_between)) {
      names_.tell_apart(fleet.front());
    }
  }
  return is_singular;
}

std::vector<std::vector<AgentId>> FleetSymmetry::interchangeable() const {
  return filtered(candidates_,
                  [&](const auto& members) { return !names_.is_told_apart(members[0]); });
}

Word FleetSymmetry::key_of(AtomId atom, const Permutation& renaming) const {
  const Proposition& own = mas_.propositions()[atom];
  std::vector<Word> parts;
  if (own.kind == Proposition::Kind::Count) {
    parts = transformed(mas_.counted(own),
                        [&](const Formula& operand) { return key_of(operand, renaming); });
    std::ranges::sort(parts);
  }
  append_all(parts, {own.agent < mas_.size() ? renaming[own.agent] : own.agent,
                     own.pattern == no_term ? no_term : names_.renamed(own.pattern, renaming),
                     own.least, static_cast<Word>(own.modality), static_cast<Word>(own.kind),
                     static_cast<Word>(Op::Atom)});
  return atom_keys_.intern(parts);
}

Word FleetSymmetry::key_of(const Formula& formula, const Permutation& renaming) const {
  if (formula.op() == Op::Atom) {
    return key_of(formula.atom_id(), renaming);
  }
  std::vector<Word> parts = transformed(
      formula.operands(), [&](const Formula& operand) { return key_of(operand, renaming); });
  if (formula.op() != Op::Implies) {
    std::ranges::sort(parts);
  }
  parts.push_back(static_cast<Word>(formula.op()));
  return atom_keys_.intern(parts);
}

void FleetSymmetry::add_set(Term set, std::uint64_t role, Silhouette& silhouette) const {
  for (const Term element : mas_.terms().arguments(set)) {
    const std::uint64_t place = hash_combine(role, names_.shape(element));
    silhouette.shape += place;
    names_.add_references(element, place, silhouette.references);
  }
}

void FleetSymmetry::sum_up(Silhouette& silhouette, AgentId owner) const {
  std::vector<Silhouette::Reference> all = std::exchange(silhouette.references, {});
  std::ranges::sort(all, {}, &Silhouette::Reference::agent);
  for (const auto& [agent, role] : all) {
    if (!names_.is_copy(agent)) {
      continue;
    }
    if (agent == owner) {
      silhouette.shape += role;
    } else if (!silhouette.references.empty() && silhouette.references.back().agent == agent) {
      silhouette.references.back().role += role;
    } else {
      silhouette.references.push_back({agent, role});
    }
  }
  silhouette.references.shrink_to_fit();
}

const Silhouette& FleetSymmetry::of_agent(Word config_word) const {
  return by_config_word_.get(config_word, [&] {
    const Configuration config = mas_.config(layout::config_of(config_word));
    Silhouette own{
        hash_combine(hash_combine(names_.shape(config.local), names_.shape(config.mailbox)),
                     (config.stopped ? 4 : 0) + (config.percepts == no_term ? 2 : 0) +
                         (layout::is_awake(config_word) ? 1 : 0))};
    names_.add_references(config.local, 1, own.references);
    names_.add_references(config.mailbox, 2, own.references);
    if (config.percepts != no_term) {
      add_set(config.percepts, 3, own);
    }
    sum_up(own, config.agent);
    if (!dependencies_.outlook(config.agent).traits().can_be_renamed) {
      for (const Silhouette::Reference& reference : own.references) {
        names_.tell_apart(reference.agent);
      }
    }
    return own;
  });
}

const Silhouette& FleetSymmetry::of_shared(const Word* state) const {
  const std::array parts = {state[layout::world], state[layout::last_action]};
  return by_shared_part_.get(shared_parts_.intern(parts), [&] {
    Silhouette shared;
    add_set(parts[0], 1, shared);
    names_.add_references(parts[1], 2, shared.references);
    sum_up(shared, mas_.size());
    return shared;
  });
}

Term FleetSymmetry::renamed_set(Term set, const Permutation& renaming) const {
  const Term renamed = set == no_term ? no_term : names_.renamed(set, renaming);
  return renamed == set ? set : make_set(mas_.terms(), mas_.terms().arguments(renamed));
}

Word FleetSymmetry::renamed_agent(Word config_word, const Permutation& renaming) const {
  Configuration config = mas_.config(layout::config_of(config_word));
  const Outlook& outlook = dependencies_.outlook(config.agent);
  if (!outlook.traits().can_be_renamed) {
    return config_word;  // It has told them apart, so what comes of this is thrown away.
  }
  config.agent = renaming[config.agent];
  config.local =
      outlook.rearranged(names_.renamed(config.local, renaming), mas_.context(config.agent));
  config.mailbox = mas_.agent(config.agent).traits().queues_mail
                       ? names_.renamed(config.mailbox, renaming)
                       : renamed_set(config.mailbox, renaming);
  config.percepts = renamed_set(config.percepts, renaming);
  return layout::config_word(mas_.intern(config), layout::is_awake(config_word));
}

template <typename Make>
Word FleetSymmetry::renamed_once(std::array<Word, 2> key, const Silhouette& silhouette,
                                 const Permutation& renaming, const Make& make) const {
  thread_local std::vector<Word> whole;
  whole.assign(key.begin(), key.end());
  for (const Silhouette::Reference& reference : silhouette.references) {
    whole.push_back(renaming[reference.agent]);
  }
  return renamed_.get(renamings_.intern(whole), make);
}

bool FleetSymmetry::touches(const Permutation& renaming, const Silhouette& part) {
  return std::ranges::any_of(part.references,
                             [&](const auto& each) { return renaming[each.agent] != each.agent; });
}

void FleetSymmetry::rename_shared(const Word* state, const Permutation& renaming,
                                  Word* renamed) const {
  std::copy_n(state, layout::configs, renamed);
  if (const Silhouette& shared = of_shared(state); touches(renaming, shared)) {
    const Term world = state[layout::world];
    const Word part = shared_parts_.intern(std::array{world, state[layout::last_action]});
    renamed[layout::world] = renamed_once({part, mas_.size()}, shared, renaming,
                                          [&] { return renamed_set(world, renaming); });
    renamed[layout::last_action] = names_.renamed(state[layout::last_action], renaming);
  }
}

Word FleetSymmetry::renamed(Word config_word, AgentId agent, const Permutation& renaming) const {
  const Silhouette& own = of_agent(config_word);
  return renaming[agent] == agent && !touches(renaming, own)
             ? config_word
             : renamed_once({config_word, renaming[agent]}, own, renaming,
                            [&] { return renamed_agent(config_word, renaming); });
}

void FleetSymmetry::rename(const Word* state, const Permutation& renaming, Word* result) const {
  rename_shared(state, renaming, result);
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    result[layout::configs + renaming[agent]] =
        renamed(state[layout::configs + agent], agent, renaming);
  }
}

}  // namespace doxa::bdi
