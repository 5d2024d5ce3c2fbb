// The internal actions on lists. Several of them take strings too.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/actions/replacement.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::int64_t max_solutions = 1'000'000;
/// A longer range is continued only if it is retried that often.
constexpr std::int64_t eager_values = 64;

void give_members(Call& call) {
  const std::string_view kind = collection_kind(call.reasoner, call[1]);
  call.check(call.has_list(1) || kind == "set" || kind == "queue",
             "second argument must be a list or a set");
  const std::vector<Term> members = members_of(call, 1);
  if (!kind.empty() && !call.shows_variable(call[0])) {
    call.succeed_if(std::ranges::any_of(
        members, [&](Term member) { return call.reasoner.equal(call[0], member); }));
    return;
  }
  for (const Term member : members) {
    call.give({{0, member}});
  }
}

void give_length(Call& call) {
  if (const std::optional<std::size_t> size = size_of(call.reasoner, call[0])) {
    call.result(call.count(*size));
  }
}

/// Nothing gets past a list that has a free tail.
void concatenate_lists(Call& call) {
  const std::size_t last = call.arity() - 1;
  if (!call.is_free(last) && !call.has_list(last)) {
    Call::complain(fmt::format("Last argument of concat '{}'is not a list nor a variable.",
                               call.quoted(last)));
  }
  std::vector<Term> items;
  Term tail = known::nil;
  for (std::size_t i = 0; i < last; ++i) {
    if (!call.has_list(i)) {
      call.check(false, fmt::format("arg[{}] is not a list", i));
    }
    if (tail == known::nil) {
      append_all(items, call.items(i));
      tail = call.tail(i);
    }
  }
  call.offer(last, call.terms.list(items, tail));
}

void concatenate(Call& call) {
  if (call.has_list(0)) {
    concatenate_lists(call);
    return;
  }
  const std::size_t last = call.arity() - 1;
  std::string words;
  for (std::size_t i = 0; i < last; ++i) {
    const std::string more = call.words(i);
    const bool is_quoted =
        call.is_atom(call[i]) && more.size() > 1 && more.starts_with('\'') && more.ends_with('\'');
    words += is_quoted ? more.substr(1, more.size() - 2) : more;
  }
  if (call.is_free(last)) {
    call.result(call.terms.string(words));
  } else {
    call.succeed_if(call.words(last) == words);
  }
}

/// Here alone Jason goes by bytes, and so finds no character beyond ASCII.
std::vector<Term> bytes_of(const Call& call, std::size_t index) {
  return transformed(call.words(index), [&](const char& byte) {
    return call.terms.string(static_cast<unsigned char>(byte) < 0x80 ? std::string_view(&byte, 1)
                                                                     : "\uFFFD");
  });
}

void nth_item(Call& call) {
  call.check(call.is_numeric(0) || call.is_free(0),
             "the first argument should be numeric or a variable -- not '{}'.");
  call.check(call.has_list(1) || call.is_string(call[1]),
             "the second argument should be a list or string and not '{}'.", 1);
  const std::vector<Term> items = call.has_list(1) ? call.items(1) : bytes_of(call, 1);
  if (!call.is_free(0)) {
    const std::int64_t index = call.integer(0);
    if (index < 0 || index >= std::ssize(items)) {
      Call::complain(fmt::format("nth: index {} is out of bounds ({})", index, items.size()));
    }
    call.result(items[static_cast<std::size_t>(index)]);
    return;
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    call.give({{2, items[i]}, {0, call.count(i)}});
  }
}

void reverse_items(Call& call) {
  if (call.has_list(0)) {
    call.check(call.is_free(1) || call.has_list(1),
               "last argument '{}' must be a list or a variable.", 1);
    std::vector<Term> items = call.items(0);
    std::ranges::reverse(items);
    call.offer(1, call.terms.list(items, call.tail(0)));
    return;
  }
  call.check(call.is_free(1) || call.is_string(call[1]),
             "last argument '{}' must be a string or a variable.", 1);
  call.check(call.is_string(call[0]), "first argument of .reverse '{}' must be a string or a list");
  std::u32string characters = code_points_of(call.words(0));
  std::ranges::reverse(characters);
  call.result(call.terms.string(utf8_of(characters)));
}

/// False if what follows the positions is neither a list nor a string.
bool delete_positions(Call& call) {
  const std::size_t subject = call.arity() == 4 && call.is_numeric(1) ? 2 : 1;
  const std::int64_t from = call.integer(0);
  const std::int64_t to = subject == 2 ? call.integer(1) : static_cast<std::int32_t>(from + 1);
  if (call.is_string(call[subject])) {
    const std::u16string units = utf16_of(call.words(subject));
    const bool fits = std::min(from, to) >= 0 && std::max(from, to) <= std::ssize(units);
    const std::u16string kept = fits ? units.substr(0, static_cast<std::size_t>(from)) +
                                           units.substr(static_cast<std::size_t>(to))
                                     : units;
    call.give({{subject + 1, call.terms.string(utf8_of(kept))}});
    return true;
  }
  if (!call.has_list(subject)) {
    return false;
  }
  std::int64_t position = -1;
  const std::vector<Term> kept = filtered(call.items(subject), [&](Term) {
    ++position;
    return position < from || position >= to;
  });
  call.give({{subject + 1, call.terms.list(kept)}});
  return true;
}

/// What the first match binds holds for the later ones.
void delete_matches(Call& call) {
  Bindings bindings(call.terms);
  const Word base = bindings.allocate(call.terms.variables(call.goal));
  std::optional<Bindings::Mark> after_first;
  const std::vector<Term> kept = filtered(call.items(1), [&](Term item) {
    if (!bindings.unify({call[0], base}, {item, base})) {
      return true;
    }
    after_first = after_first.value_or(bindings.mark());
    bindings.undo(*after_first);
    return false;
  });
  call.give({{2, call.terms.list(kept)}});
}

void delete_items(Call& call) {
  if (call.is_numeric(0) && delete_positions(call)) {
    return;
  }
  if (call.is_string(call[0])) {
    call.give({{2, call.terms.string(replaced(call.words(1), call.words(0), ""))}});
  } else if (call.has_list(1)) {
    delete_matches(call);
  } else {
    Call::complain("Incorrect use of the internal action '.delete' (see documentation).");
  }
}

void sort_items(Call& call) {
  call.check(call.has_list(0), "first argument must be a list");
  call.offer(1, call.terms.list(call.reasoner.ordered(call.items(0), false)));
}

void extreme_item(Call& call) {
  const bool is_query = !call.has_list(0);
  call.check(!is_query || call.arity() == 3,
             "first argument must be a list when two arguments are used");
  Call::expect(!is_query || call.is_formula(1));
  const int wanted = call.is_named(".min") ? 1 : -1;
  Term best = no_term;
  for (Term item : is_query ? call.answers(0, 1) : call.items(0)) {
    item = call.reasoner.random.sampled(item);
    best = best == no_term || wanted * call.reasoner.order(best, item) > 0 ? item : best;
  }
  if (best != no_term) {
    call.give({{is_query ? 2 : 1, best}});
  }
}

void combine_lists(Call& call) {
  call.check(call.has_list(0), "first argument '{}'is not a list.");
  call.check(call.has_list(1), "second argument '{}'is not a list.", 1);
  call.check(call.has_list(2) || call.is_free(2), "last argument '{}'is not a list nor a variable.",
             2);
  const bool drops_shared = call.is_named(".difference");
  std::vector<Term> items = call.items(drops_shared ? 0 : 1);
  const std::vector<Term> others = call.items(drops_shared ? 1 : 0);
  if (call.is_named(".union")) {
    append_all(items, others);
  }
  items = call.reasoner.ordered(items, true);
  if (!call.is_named(".union")) {
    std::erase_if(items, [&](Term item) {
      const auto same = [&](Term other) { return call.reasoner.equal(item, other); };
      return std::ranges::any_of(others, same) == drops_shared;
    });
  }
  call.result(call.terms.list(items));
}

/// Calls `give` with the bounds of each stretch that is not empty, the longest first.
template <typename Give>
void for_each_stretch(Call& call, std::size_t size, const Give& give) {
  const std::size_t starts = call.is_named(".prefix") ? std::min<std::size_t>(size, 1) : size;
  for (std::size_t from = 0; from < starts; ++from) {
    const std::size_t shortest = call.is_named(".suffix") ? size : from + 1;
    for (std::size_t to = size; to >= shortest; --to) {
      call.require(std::ssize(call.found) < max_solutions, "fewer than a million solutions");
      give(from, to - from);
    }
  }
}

/// .prefix, .suffix and .sublist
void stretches(Call& call) {
  if (call.is_named(".sublist")) {
    call.check(call.has_list(0) || call.is_free(0), "first argument must be a list or a variable");
    call.check(call.has_list(1), "second argument must be a list");
  }
  call.check(call.has_list(0) || call.is_free(0) || call.is_string(call[0]),
             "first argument must be a list, string, or a variable");
  call.check(call.has_list(1) || call.is_string(call[1]),
             "second argument must be either a list or a string");
  if (call.is_string(call[1])) {
    const std::u16string units = utf16_of(call.words(1));
    const std::u16string given = call.is_string(call[0]) ? utf16_of(call.words(0)) : u"";
    for_each_stretch(call, units.size(), [&](std::size_t from, std::size_t length) {
      if (call.is_free(0)) {
        // It may end within a character, which matters only if the search gets that far.
        call.found.push_back(call.make(
            ".substring", {call[0], call[1], call.count(from), call.count(from + length)}));
      } else {
        call.succeed_if(units.compare(from, length, given) == 0);
      }
    });
    call.give({{0, call.terms.string("")}});
    return;
  }
  const std::vector<Term> items = call.items(1);
  for_each_stretch(call, items.size(), [&](std::size_t from, std::size_t length) {
    call.give({{0, call.terms.list(std::span(items).subspan(from, length))}});
  });
  if (!call.is_named(".suffix") || call.tail(1) == known::nil) {
    call.give({{0, known::nil}});
  }
}

void number_range(Call& call) {
  call.check(call.is_numeric(1), "second parameter ('{}') must be a number!", 1);
  call.check(call.is_numeric(2), "third parameter ('{}') must be a number!", 2);
  call.check(call.arity() < 4 || call.is_numeric(3), "fourth parameter ('{}') must be a number!",
             3);
  const std::int64_t first = call.integer(1);
  const std::int64_t last = call.integer(2);
  const std::int64_t stride = call.arity() == 4 ? call.integer(3) : 1;
  if (!call.is_free(0)) {
    call.succeed_if(call.integer(0) >= first && call.integer(0) <= last);
    return;
  }
  std::int64_t value = first;
  const auto goes_on = [&] { return stride > 0 ? value <= last : value >= last; };
  for (; goes_on() && std::ssize(call.found) < eager_values; value += stride) {
    call.give({{0, call.terms.number(static_cast<double>(value))}});
  }
  // As an int of Java's, the next value can wrap around.
  value = static_cast<std::int32_t>(value);
  if (goes_on()) {
    const auto number = [&](std::int64_t x) { return call.terms.number(static_cast<double>(x)); };
    call.found.push_back(
        call.make(".range", {call[0], number(value), number(last), number(stride)}));
  }
}

/// .random(X), .random(List, X), and either with the number of times that it may be retried.
void draw_random(Call& call) {
  const bool from_list = call.has_list(0);
  const std::size_t drawn = from_list ? 1 : 0;
  Call::expect(drawn < call.arity());
  call.check(call.is_free(drawn), from_list ? "second argument must be a variable."
                                            : "first argument must be a variable.");
  call.check(call.arity() != drawn + 2 || call.is_numeric(drawn + 1),
             from_list ? "third argument must be a number." : "second argument must be a number.");
  const std::vector<Term> items = from_list ? call.items(0) : std::vector<Term>();
  if (from_list && items.empty()) {
    return;
  }
  const std::int64_t tries = call.arity() > drawn + 1 ? call.integer(drawn + 1) : 1;
  call.require(tries != 0 && tries <= 1000, "from 1 to 1000 tries");
  for (std::int64_t i = 0; i < tries; ++i) {
    const Term item = from_list ? items[call.reasoner.choices.choose(items.size())]
                                : call.reasoner.random.draw(call.count(1));
    // It succeeds even if the item is of a namespace that the variable cannot take.
    call.give(
        {{drawn, !from_list || unifiable(call.terms, call[drawn], item) ? item : call[drawn]}});
  }
}

void shuffle_items(Call& call) {
  call.check(call.has_list(0), "first argument must be a list");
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
    {".sort", 2, 2, sort_items},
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
};

}  // namespace

constinit const std::span<const Query> list_queries = list_table;

}  // namespace doxa::bdi::agentspeak
