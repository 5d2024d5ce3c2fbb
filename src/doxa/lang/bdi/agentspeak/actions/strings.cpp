// The internal actions on strings.

#include <fmt/core.h>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/replacement.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

void cut_substring(Call& call) {
  const std::size_t piece = call.is_free(0) ? 0 : 1;
  const std::u16string whole = utf16_of(call.words(1 - piece));
  const std::int64_t from = call.integer(2);
  const std::int64_t to = call.is_numeric(3) ? call.integer(3) : std::ssize(whole);
  Call::expect(from >= 0 && from <= to && to <= std::ssize(whole));
  call.give({{piece, call.terms.string(utf8_of(whole.substr(
                         static_cast<std::size_t>(from), static_cast<std::size_t>(to - from))))}});
}

void find_substring(Call& call) {
  if (call.is_numeric(2) && call.terms.is_ground(call[2]) && (call.is_free(0) || call.is_free(1))) {
    cut_substring(call);
    return;
  }
  const std::u16string sought = utf16_of(call.words(0));
  const std::u16string whole = utf16_of(call.words(1));
  if (call.arity() == 2) {
    call.succeed_if(whole.find(sought) != std::u16string::npos);
    return;
  }
  for (std::size_t at = whole.find(sought); at < whole.size(); at = whole.find(sought, at + 1)) {
    const double last = static_cast<double>(at + sought.size()) - 1;
    call.give({{2, call.count(at)}, {3, call.terms.number(last)}});
  }
}

void replace_text(Call& call) {
  Call::expect(call.is_string(call[1]) && call.is_string(call[2]));
  call.result(call.terms.string(replaced(call.words(0), call.words(1), call.words(2))));
}

/// A text that is no term becomes an atom.
void convert_term(Call& call) {
  if (!call.is_free(0)) {
    if (!call.is_string(call[1]) && !call.is_free(1)) {
      Call::complain("invalid case of term2string");
    }
    call.result(call.terms.string(call.spelling(0)));
    return;
  }
  const std::string text = call.words(1);
  Call::expect(has_only_tokens(text));
  const std::optional<Term> read = parse_term(text, call.terms);
  if (read && call.shows_variable(*read)) {
    call.reasoner.doubt("the program reads a variable from a string, and doxa keeps no names");
  }
  call.give({{0, read ? call.apart(*read) : call.atom_named(text)}});
}

constexpr Query text_table[] = {
    {".substring", 2, 4, find_substring},
    {".upper_case", 2, 2, [](Call& c) { c.result(c.terms.string(upper_case(c.words(0)))); }},
    {".lower_case", 2, 2, [](Call& c) { c.result(c.terms.string(lower_case(c.words(0)))); }},
    {".replace", 4, 4, replace_text},
    {".term2string", 2, 2, convert_term},
};

}  // namespace

constinit const std::span<const Query> text_queries = text_table;

}  // namespace doxa::bdi::agentspeak
