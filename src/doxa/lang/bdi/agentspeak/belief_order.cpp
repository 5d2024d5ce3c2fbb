// Jason keeps namespaces, and the predicates of each, in hash tables. The hashes are fixed. But the
// size of a table depends on the most that it has ever held, and the order within a bucket on its
// history, so each of those is a choice.

#include "doxa/lang/bdi/agentspeak/belief_order.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::uint32_t smallest_table = 16;
/// Unless it needs more now, an agent is taken never to have had 768 predicates in a namespace.
constexpr std::uint32_t largest_table = 1024;

struct TableEntry {
  std::uint32_t hash = 0;
  std::vector<Term> beliefs;
};

std::uint32_t java_hash(std::string_view text) {
  std::uint32_t hash = 0;
  for (const char16_t unit : utf16_of(text)) {
    hash = 31 * hash + unit;
  }
  return hash;
}

/// The beliefs of the entries, in the order of a table that also holds others, `held` in all.
std::vector<Term> in_table_order(const std::vector<TableEntry>& entries, std::size_t held,
                                 Choices& choices) {
  using Buckets = std::vector<std::vector<std::size_t>>;
  std::vector<Buckets> layouts;
  for (std::uint32_t size = smallest_table; size <= largest_table || layouts.empty(); size *= 2) {
    std::map<std::uint32_t, std::vector<std::size_t>> table;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      table[(entries[i].hash ^ (entries[i].hash >> 16)) & (size - 1)].push_back(i);
    }
    const Buckets layout = transformed(table, [](const auto& bucket) { return bucket.second; });
    if (held < size / 4 * 3 && !contains(layouts, layout)) {
      layouts.push_back(layout);
    }
  }
  std::vector<Term> ordered;
  for (std::vector<std::size_t>& bucket : layouts[choices.choose(layouts.size())]) {
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      std::swap(bucket[i], bucket[i + choices.choose(bucket.size() - i)]);
      append_all(ordered, entries[bucket[i]].beliefs);
    }
  }
  return ordered;
}

bool may_fit(const Forms& forms, Term literal, Term head) {
  const Terms& terms = forms.terms;
  const std::vector<Term> offered = forms.annotations(head);
  return could_match(terms, terms.space(literal), terms.space(head)) &&
         could_match(terms, literal, head) &&
         std::ranges::all_of(forms.annotations(literal), [&](Term wanted) {
           return !terms.is_ground(head) || std::ranges::any_of(offered, [&](Term each) {
             return could_match(terms, wanted, each);
           });
         });
}

TableEntry namespace_entry(const Forms& forms, std::span<const Term> beliefs, Term literal,
                           Choices& choices) {
  const Terms& terms = forms.terms;
  const Term space = terms.space(terms.head(beliefs.front()));
  const std::uint32_t space_hash =
      java_hash("default") + (space == known::default_space ? 0 : java_hash(forms.name(space)));
  std::vector<TableEntry> predicates;
  for (std::size_t i = 0; i < beliefs.size(); ++i) {
    const Term head = terms.head(beliefs[i]);
    if (i == 0 || forms.compare_predicates(beliefs[i - 1], beliefs[i]) != 0) {
      const Term core = forms.positive(head);
      const std::string functor =
          (core == terms.core(head) ? "" : "~") + std::string(forms.name(core));
      const auto arity = static_cast<std::uint32_t>(terms.arguments(core).size());
      // The name of a local namespace has a counter in it, so any order is possible there.
      predicates.push_back(
          {terms.is_compound(space) ? 0 : 31 * 31 * arity * space_hash + java_hash(functor)});
    }
    if (may_fit(forms, literal, head)) {
      predicates.back().beliefs.push_back(beliefs[i]);
    }
  }
  const std::size_t held = predicates.size();
  std::erase_if(predicates, [](const TableEntry& each) { return each.beliefs.empty(); });
  return {space_hash, in_table_order(predicates, held, choices)};
}

}  // namespace

std::vector<Term> beliefs_in_hash_order(const Forms& forms, std::span<const Term> beliefs,
                                        Term literal, Choices& choices) {
  const auto space_of = [&](Term belief) { return forms.terms.space(forms.terms.head(belief)); };
  std::vector<TableEntry> spaces;
  std::size_t held = 0;
  bool has_local = false;
  for (auto first = beliefs.begin(); first != beliefs.end(); ++held) {
    const auto last = std::find_if(first, beliefs.end(),
                                   [&](Term each) { return space_of(each) != space_of(*first); });
    if (TableEntry entry = namespace_entry(forms, {first, last}, literal, choices);
        !entry.beliefs.empty()) {
      spaces.push_back(std::move(entry));
      has_local = has_local || forms.terms.is_compound(space_of(*first));
    }
    first = last;
  }
  for (TableEntry& entry : spaces) {
    entry.hash = has_local ? 0 : entry.hash;
  }
  return in_table_order(spaces, held, choices);
}

}  // namespace doxa::bdi::agentspeak
