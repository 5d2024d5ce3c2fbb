// The internal actions on strings, and those that print.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"

namespace doxa::bdi::agentspeak {
namespace {

void print_from(Call& call, std::size_t first) {
  std::string line;
  for (std::size_t i = first; i < call.arity(); ++i) {
    line += call.reasoner.shown(call[i]);
  }
  call.reasoner.print(line);
  call.succeed_if(true);
}

/// Jason shows the levels from `info` up.
void log_line(Call& call) {
  if (call.words(0).starts_with("fine")) {
    call.succeed_if(true);
  } else {
    print_from(call, 1);
  }
}

/// Of a conversion such as %8.2f, only the precision has an effect.
void print_formatted(Call& call) {
  Call::expect(call.is_string(call[0]));
  const std::string format = call.words(0);
  std::string line;
  std::size_t next = 1;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      line += format[at];
      continue;
    }
    const std::size_t end = format.find_first_not_of("-+ #,.0123456789", at + 1);
    Call::expect(end != std::string::npos);
    const std::size_t dot = format.find('.', at);
    at = end;
    if (format[end] == '%' || format[end] == 'n') {
      line += format[end] == '%' ? '%' : '\n';
      continue;
    }
    // Jason passes every number as a double, which %d does not take.
    Call::expect(next < call.arity() && format[end] != 'd');
    const Term value = call[next++];
    const int precision = dot + 1 < end && dot < end ? format[dot + 1] - '0' : 6;
    line += format[end] == 'f' && call.terms.is_number(value)
                ? fmt::format("{:.{}f}", call.terms.value(value), std::clamp(precision, 0, 9))
                : call.reasoner.shown(value);
  }
  call.reasoner.print(line);
  call.succeed_if(true);
}

void cut_substring(Call& call) {
  const std::size_t piece = call.is_free(0) ? 0 : 1;
  const std::string whole = call.words(1 - piece);
  const std::int64_t from = call.integer(2);
  const std::int64_t to = call.terms.is_number(call[3]) ? call.integer(3) : std::ssize(whole);
  Call::expect(from >= 0 && from <= to && to <= std::ssize(whole));
  call.give({{piece, call.terms.string(whole.substr(static_cast<std::size_t>(from),
                                                    static_cast<std::size_t>(to - from)))}});
}

void find_substring(Call& call) {
  if (call.terms.is_number(call[2]) && (call.is_free(0) || call.is_free(1))) {
    cut_substring(call);
    return;
  }
  const std::string sought = call.words(0);
  const std::string whole = call.words(1);
  if (call.arity() == 2) {
    call.succeed_if(whole.find(sought) != std::string::npos);
    return;
  }
  for (std::size_t at = whole.find(sought); at < whole.size(); at = whole.find(sought, at + 1)) {
    const double last = static_cast<double>(at + sought.size()) - 1;
    call.give({{2, call.count(at)}, {3, call.terms.number(last)}});
  }
}

void change_case(Call& call) {
  std::string words = call.words(0);
  for (char& c : words) {
    const auto byte = static_cast<unsigned char>(c);
    c = static_cast<char>(call.is_named(".upper_case") ? std::toupper(byte) : std::tolower(byte));
  }
  call.result(call.terms.string(words));
}

void replace_text(Call& call) {
  Call::expect(call.is_string(call[1]) && call.is_string(call[2]));
  call.result(call.terms.string(replaced(call, call.words(0), call.words(1), call.words(2))));
}

void convert_term(Call& call) {
  if (!call.is_free(0)) {
    call.result(call.terms.string(call.text(call[0])));
    return;
  }
  const std::optional<Term> read = parse_term(call.words(1), call.terms);
  call.give({{0, read ? call.apart(*read) : call.make(fmt::format("'{}'", call.words(1)))}});
}

constexpr Query text_table[] = {
    {".print", 0, any_number, [](Call& c) { print_from(c, 0); }, false},
    {".println", 0, any_number, [](Call& c) { print_from(c, 0); }, false},
    {".printf", 1, any_number, print_formatted, false},
    {".log", 1, any_number, log_line, false},
    {".verbose", 1, 1, [](Call& c) { c.succeed_if(true); }},
    {".substring", 2, 4, find_substring},
    {".upper_case", 2, 2, change_case},
    {".lower_case", 2, 2, change_case},
    {".replace", 4, 4, replace_text},
    {".term2string", 2, 2, convert_term},
};

}  // namespace

std::string replaced(const Call& call, std::string whole, const std::string& pattern,
                     const std::string& replacement) {
  call.require(!pattern.empty() && pattern.find_first_of("\\^$.|?*+()[]{}") == std::string::npos &&
                   replacement.find_first_of("\\$") == std::string::npos,
               "plain text, not a regular expression");
  for (std::size_t at = whole.find(pattern);
       at != std::string::npos && whole.size() <= Terms::max_size;
       at = whole.find(pattern, at + replacement.size())) {
    whole.replace(at, pattern.size(), replacement);
  }
  return whole;
}

constinit const std::span<const Query> text_queries = text_table;

}  // namespace doxa::bdi::agentspeak
