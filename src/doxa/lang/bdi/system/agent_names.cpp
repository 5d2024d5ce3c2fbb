#include "doxa/lang/bdi/system/agent_names.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <map>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/jason_order.hpp"

namespace doxa::bdi {

AgentNames::AgentNames(Terms& terms, const std::vector<Member>& members)
    : terms_(terms), names_(transformed(members, &Member::name)), fleet_of_(members.size()) {
  std::map<std::pair<std::string, const Agent*>, std::vector<AgentId>> declarations;
  for (AgentId agent = 0; agent < members.size(); ++agent) {
    by_name_.emplace(names_[agent], agent);
    by_atom_.emplace(atoms_.emplace_back(terms.atom(names_[agent])), agent);
    if (!members[agent].copy_of.empty()) {
      declarations[{members[agent].copy_of, members[agent].agent.get()}].push_back(agent);
    }
  }
  for (const auto& [declaration, copies] : declarations) {
    if (copies.size() > 1) {
      for (const AgentId agent : copies) {
        fleet_of_[agent] = fleets_.size();
      }
      fleets_.push_back(copies);
    }
  }
  is_told_apart_ = std::vector<std::atomic<bool>>(fleets_.size());
}

void AgentNames::tell_apart(AgentId agent) const {
  if (is_copy(agent)) {
    is_told_apart_[*fleet_of_[agent]] = true;
  }
}

std::optional<AgentNames::Naming> AgentNames::naming_of(std::string_view word) const {
  if (const auto found = by_name_.find(word); found != by_name_.end()) {
    return Naming{found->second};
  }
  std::size_t number = 0;
  const char* end = word.data() + word.size();
  if (word.starts_with(thread_prefix) &&
      std::from_chars(word.data() + thread_prefix.size(), end, number).ptr == end && number > 0) {
    return Naming{static_cast<AgentId>((number - 1) % names_.size()), (number - 1) / names_.size()};
  }
  return std::nullopt;
}

template <typename Visit>
void AgentNames::for_each_word(Term text, const Visit& visit) const {
  std::string_view rest = terms_.characters(text);
  if (terms_.kind(text) == TermKind::Atom || by_name_.contains(rest)) {
    visit(rest, naming_of(rest));
    return;
  }
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  while (!rest.empty()) {
    const auto length = std::ranges::find_if_not(rest, is_in_word) - rest.begin();
    const std::string_view word = rest.substr(0, std::max<std::size_t>(length, 1));
    visit(word, naming_of(word));
    rest.remove_prefix(word.size());
  }
}

std::uint64_t AgentNames::summarise(Term term) const {
  const TermKind kind = terms_.kind(term);
  auto hash = static_cast<std::uint64_t>(kind);
  std::uint64_t flags = 0;
  const auto part = [&](Term inner) {
    flags |= summary(inner);
    return shape(inner);
  };
  if (kind == TermKind::Variable) {
    hash = hash_combine(hash, terms_.index(term));
  } else if (kind == TermKind::Number) {
    hash = hash_combine(hash, std::bit_cast<std::uint64_t>(terms_.value(term)));
  } else if (!terms_.is_compound(term)) {
    for_each_word(term, [&](std::string_view word, const std::optional<Naming>& naming) {
      const bool is_blank = naming && is_copy(naming->agent);
      flags |= (naming ? names_agent : 0) | (is_blank ? names_copy : 0);
      hash = hash_combine(
          hash, is_blank ? hash_combine(*fleet_of_[naming->agent], naming->thread.value_or(~0U))
                         : hash_bytes(word.data(), word.size()));
    });
  } else if (terms_.is(term, known::annotated, 2)) {
    part(terms_.annotations(term));
    for (const Term annotation : terms_.elements(terms_.annotations(term))) {
      hash += hash_combine(0, part(annotation));
    }
    hash = hash_combine(hash, part(terms_.bare(term)));
  } else if (terms_.is_cons(term)) {
    for (; terms_.is_cons(term); term = terms_.argument(term, 1)) {
      hash = hash_combine(hash, part(terms_.argument(term, 0)));
    }
    hash = hash_combine(~hash, part(term));
  } else {
    hash = hash_combine(hash, part(terms_.name(term)));
    for (const Term argument : terms_.arguments(term)) {
      hash = hash_combine(hash, part(argument));
    }
  }
  // The top bit stays clear, as LazyNumbers asks.
  return (hash >> (flag_bits + 1) << flag_bits) | (flags & (names_agent | names_copy));
}

void AgentNames::add_references(Term term, std::uint64_t role, References& references) const {
  if ((summary(term) & names_agent) == 0) {
    return;
  }
  if (const auto found = terms_.is_compound(term) ? by_atom_.end() : by_atom_.find(term);
      found != by_atom_.end()) {
    references.push_back({found->second, role});
  } else if (!terms_.is_compound(term)) {
    for_each_word(term, [&](std::string_view /*word*/, const std::optional<Naming>& naming) {
      role = hash_combine(role, 1);
      if (naming) {
        references.push_back({naming->agent, role});
      }
    });
  } else if (terms_.is(term, known::annotated, 2)) {
    add_references(terms_.bare(term), role, references);
    for (const Term annotation : terms_.elements(terms_.annotations(term))) {
      add_references(annotation, hash_combine(role, shape(annotation)), references);
    }
  } else {
    for (; terms_.is_cons(term); term = terms_.argument(term, 1)) {
      add_references(terms_.argument(term, 0), role = hash_combine(role, 1), references);
    }
    // A namespace decides where a belief is kept.
    if (terms_.is(term, known::scoped, 2)) {
      note_spelling(terms_.argument(term, 0));
    }
    add_references(terms_.name(term), role, references);
    std::uint64_t place = 1;
    for (const Term argument : terms_.arguments(term)) {
      add_references(argument, hash_combine(role, ++place), references);
    }
  }
}

std::vector<AgentId> AgentNames::agents_in(std::span<const Term> all) const {
  References references;
  for (const Term term : all) {
    add_references(term, 0, references);
  }
  std::vector<AgentId> agents = transformed(references, &Silhouette::Reference::agent);
  sort_unique(agents);
  return agents;
}

Term AgentNames::renamed(Term term, const Permutation& renaming) const {
  if (!has_copy(term)) {
    return term;
  }
  if (!terms_.is_compound(term)) {
    if (const auto found = by_atom_.find(term); found != by_atom_.end()) {
      return atoms_[renaming[found->second]];
    }
    std::string text;
    for_each_word(term, [&](std::string_view word, const std::optional<Naming>& naming) {
      text += !naming ? std::string(word)
              : naming->thread
                  ? thread_name(renaming[naming->agent], *naming->thread, names_.size())
                  : names_[renaming[naming->agent]];
    });
    return terms_.kind(term) == TermKind::Atom ? terms_.atom(text) : terms_.string(text);
  }
  if (terms_.is_cons(term) && terms_.is_cons(terms_.argument(term, 1))) {
    std::vector<Term> heads;
    for (; terms_.is_cons(term); term = terms_.argument(term, 1)) {
      heads.push_back(renamed(terms_.argument(term, 0), renaming));
    }
    return terms_.list(heads, renamed(term, renaming));
  }
  const std::span<const Term> parts = terms_.arguments(term);
  std::array<Term, 32> few;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::vector<Term> many(parts.size() > few.size() ? parts.size() : 0);
  const std::span<Term> changed(many.empty() ? few.data() : many.data(), parts.size());
  std::ranges::transform(parts, changed.begin(),
                         [&](Term part) { return renamed(part, renaming); });
  if (std::ranges::equal(parts, changed)) {
    return term;
  }
  if (terms_.is(term, known::annotated, 2) && changed[1] != parts[1] &&
      terms_.is_cons(changed[1]) && terms_.argument(changed[1], 1) != known::nil) {
    // Those that a plan has written stay in its order, until it passes them on.
    const std::vector<Term> before = terms_.elements(parts[1]);
    if (terms_.list(JasonOrder(terms_).sorted(before)) == parts[1]) {
      changed[1] = terms_.list(JasonOrder(terms_).sorted(terms_.elements(changed[1])));
    }
  }
  return terms_.make(terms_.name(term), changed, terms_.kind(term));
}

void AgentNames::note_spelling(Term term) const {
  if (has_copy(term)) {
    for (const AgentId agent : agents_in({&term, 1})) {
      tell_apart(agent);
    }
  }
}

void AgentNames::note_order(std::span<const Term> items) const {
  if (items.size() < 2) {
    return;
  }
  std::map<std::uint64_t, std::vector<Term>> by_functor;
  for (const Term item : filtered(items, [&](Term each) { return has_copy(each); })) {
    by_functor[shape(terms_.name(terms_.core(item)))].push_back(item);
  }
  for (const auto& [functor, namesakes] : by_functor) {
    const std::vector<AgentId> copies =
        filtered(agents_in(namesakes), [&](AgentId agent) { return is_copy(agent); });
    for (std::size_t i = 0; namesakes.size() > 1 && copies.size() > 1 && i < copies.size(); ++i) {
      tell_apart(copies[i]);
    }
  }
}

}  // namespace doxa::bdi
