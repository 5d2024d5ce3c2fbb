// The internal actions on lists. Several of them take strings too.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::int64_t max_solutions = 1'000'000;

/// The items of a list, or the characters of a string.
std::vector<Term> sequence_at(const Call& call, std::size_t index) {
  if (!call.is_string(call[index])) {
    return call.items(index);
  }
  std::vector<Term> characters;
  const std::string words = call.words(index);
  for (std::size_t from = 0, to = 1; from < words.size(); from = to++) {
    while (to < words.size() && (words[to] & 0xC0) == 0x80) {  // The rest of a UTF-8 character.
      ++to;
    }
    characters.push_back(call.terms.string(words.substr(from, to - from)));
  }
  return characters;
}

/// A list or a string, as the argument at `index` is.
Term sequence_like(const Call& call, std::size_t index, const std::vector<Term>& items) {
  if (!call.is_string(call[index])) {
    return call.terms.list(items);
  }
  std::string words;
  for (const Term character : items) {
    words += call.plain_text(character);
  }
  return call.terms.string(words);
}

void give_members(Call& call) {
  for (const Term member : members_of(call, call[1])) {
    call.give({{0, member}});
  }
}

void give_length(Call& call) {
  if (const std::optional<std::size_t> size = size_of(call.reasoner, call[0])) {
    call.result(call.count(*size));
  }
}

void concatenate(Call& call) {
  std::vector<Term> items;
  std::string words;
  for (std::size_t i = 0; i + 1 < call.arity(); ++i) {
    if (call.is_list(call[0])) {
      append_all(items, call.items(i));
      continue;
    }
    const std::string more = call.words(i);
    const bool is_quoted = call.is_atom(call[i]) && more.starts_with('\'');
    words += is_quoted ? more.substr(1, more.size() - 2) : more;
  }
  if (call.is_list(call[0])) {
    call.result(call.terms.list(items));
  } else if (call.is_free(call.arity() - 1)) {
    call.result(call.terms.string(words));
  } else {
    call.succeed_if(call.words(call.arity() - 1) == words);
  }
}

void nth_item(Call& call) {
  const std::vector<Term> items = sequence_at(call, 1);
  if (!call.is_free(0)) {
    const std::int64_t index = call.integer(0);
    Call::expect(index >= 0 && index < std::ssize(items));
    call.result(items[static_cast<std::size_t>(index)]);
    return;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    call.give({{0, call.count(i)}, {2, items[i]}});
  }
}

void reverse_items(Call& call) {
  std::vector<Term> items = sequence_at(call, 0);
  std::ranges::reverse(items);
  call.result(sequence_like(call, 0, items));
}

void delete_positions(Call& call) {
  const std::size_t subject = call.arity() - 2;
  const std::vector<Term> items = sequence_at(call, subject);
  const std::int64_t from = call.integer(0);
  const std::int64_t to = call.arity() == 4 ? call.integer(1) : from + 1;
  const bool misses = call.is_string(call[subject]) && (from < 0 || to > std::ssize(items));
  std::vector<Term> kept;
  for (std::int64_t i = 0; i < std::ssize(items); ++i) {
    if (misses || i < from || i >= to) {
      kept.push_back(items[static_cast<std::size_t>(i)]);
    }
  }
  call.result(sequence_like(call, subject, kept));
}

void delete_items(Call& call) {
  if (call.terms.is_number(call[0])) {
    delete_positions(call);
  } else if (call.is_string(call[0])) {
    call.result(call.terms.string(replaced(call, call.words(1), call.words(0), "")));
  } else {
    std::vector<Term> items = call.items(1);
    std::erase_if(items, [&](Term item) { return unifiable(call.terms, call[0], item); });
    call.result(call.terms.list(items));
  }
}

void extreme_item(Call& call) {
  const bool is_query = call.arity() == 3;
  const std::vector<Term> items = is_query ? call.answers(0, 1) : call.items(0);
  if (items.empty()) {
    return;
  }
  const int wanted = call.is_named(".min") ? 1 : -1;
  const Term best =
      std::ranges::min(items, [&](Term a, Term b) { return wanted * call.compare(a, b) < 0; });
  call.result(is_query ? call.apart(best) : best);
}

void combine_lists(Call& call) {
  std::vector<Term> items = call.items(0);
  const std::vector<Term> others = call.items(1);
  if (call.is_named(".union")) {
    append_all(items, others);
  } else {
    const bool drops_shared = call.is_named(".difference");
    std::erase_if(items, [&](Term item) {
      const auto same = [&](Term other) { return call.compare(item, other) == 0; };
      return std::ranges::any_of(others, same) == drops_shared;
    });
  }
  call.result(call.terms.list(call.sorted_set(items)));
}

/// .prefix, .suffix and .sublist give the longest first, and the empty list last.
void stretches(Call& call) {
  const std::vector<Term> items = call.items(1);
  const std::size_t starts = call.is_named(".prefix") ? 1 : items.size();
  for (std::size_t from = 0; from < starts && from < items.size(); ++from) {
    const std::size_t shortest = call.is_named(".suffix") ? items.size() : from + 1;
    for (std::size_t to = items.size(); to >= shortest; --to) {
      call.require(std::ssize(call.found) < max_solutions, "fewer than a million solutions");
      call.give({{0, call.terms.list(std::span(items).subspan(from, to - from))}});
    }
  }
  call.give({{0, known::nil}});
}

void number_range(Call& call) {
  const std::int64_t first = call.integer(1);
  const std::int64_t last = call.integer(2);
  if (!call.is_free(0)) {
    call.succeed_if(call.integer(0) >= first && call.integer(0) <= last);
    return;
  }
  const std::int64_t stride = call.arity() == 4 ? call.integer(3) : 1;
  call.require(stride != 0 && (last - first) / stride < max_solutions,
               "fewer than a million values");
  for (std::int64_t value = first; stride > 0 ? value <= last : value >= last; value += stride) {
    call.give({{0, call.terms.number(static_cast<double>(value))}});
  }
}

/// .random(X), .random(List, X), and either with the number of times that it may be retried.
void draw_random(Call& call) {
  const bool from_list = call.is_list(call[0]);
  const std::size_t drawn = from_list ? 1 : 0;
  Call::expect(call.is_free(drawn));
  const std::int64_t tries = call.arity() > drawn + 1 ? call.integer(drawn + 1) : 1;
  call.require(tries > 0 && tries <= 1000, "from 1 to 1000 tries");
  const std::vector<Term> items = call.terms.elements(call[0]);
  for (std::int64_t i = 0; i < tries && !(from_list && items.empty()); ++i) {
    call.give({{drawn, from_list ? items[call.reasoner.choices.choose(items.size())]
                                 : call.reasoner.random.draw(call.count(1))}});
  }
}

void shuffle_items(Call& call) {
  std::vector<Term> items = call.items(0);
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::swap(items[i], items[i + call.reasoner.choices.choose(items.size() - i)]);
  }
  call.result(call.terms.list(items));
}

constexpr Query list_table[] = {
    {".member", 2, 2, give_members, false},
    {".length", 2, 2, give_length, false},
    {".empty", 1, 1, [](Call& c) { c.succeed_if(size_of(c.reasoner, c[0]) == 0U); }, false},
    {".concat", 2, any_number, concatenate},
    {".nth", 3, 3, nth_item},
    {".reverse", 2, 2, reverse_items},
    {".delete", 3, 4, delete_items},
    {".sort", 2, 2, [](Call& c) { c.result(c.terms.list(c.sorted(c.items(0)))); }},
    {".min", 2, 3, extreme_item},
    {".max", 2, 3, extreme_item},
    {".union", 3, 3, combine_lists},
    {".intersection", 3, 3, combine_lists},
    {".difference", 3, 3, combine_lists},
    {".prefix", 2, 2, stretches},
    {".suffix", 2, 2, stretches},
    {".sublist", 2, 2, stretches},
    {".range", 3, 4, number_range},
    {".random", 1, 3, draw_random},
    {".shuffle", 2, 2, shuffle_items},
    {".set_random_seed", 1, 1, [](Call& c) { c.succeed_if(true); }},
};

}  // namespace

constinit const std::span<const Query> list_queries = list_table;

}  // namespace doxa::bdi::agentspeak
