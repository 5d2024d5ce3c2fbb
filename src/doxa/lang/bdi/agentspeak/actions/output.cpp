// The internal actions that print.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "doxa/base/scanner.hpp"
#include "doxa/base/words.hpp"
#include "doxa/java/numbers.hpp"
#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/actions/replacement.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view hidden_levels[] = {"fine", "finer", "finest"};

std::string line_from(const Call& call, std::size_t first) {
  std::string line;
  for (std::size_t i = first; i < call.arity(); ++i) {
    line += call.is_string(call[i]) ? call.words(i) : call.quoted(i);
    line += call.is_free(i) ? "<no-value>" : "";
  }
  return line;
}

void print_line(Call& call) {
  call.reasoner.print(line_from(call, 0));
  call.succeed_if(true);
}

void log_line(Call& call) {
  Call::expect(call.is_formula(0));
  std::string line = line_from(call, 1);
  if (!contains(hidden_levels, call.name(call.positive(call[0])))) {
    call.reasoner.print(std::move(line));
  }
  call.succeed_if(true);
}

/// A part of a format such as %2$-8.3f.
struct Conversion {
  std::size_t position = 0;  ///< From 1; 0 for the next argument.
  std::string flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char letter = 0;

  bool has(char flag) const { return flags.find(flag) != std::string::npos; }
};

/// `rest` starts after the percent sign.
Conversion read_conversion(const Call& call, std::string_view& rest) {
  const auto number = [&] {
    const std::size_t digits = match_integer(rest);
    call.require(digits <= 3, "numbers of up to three digits in the format");
    const std::size_t value = digits == 0 ? 0 : std::stoul(std::string(rest.substr(0, digits)));
    rest.remove_prefix(digits);
    return value;
  };
  Conversion read;
  if (match_integer(rest) > 0 && rest.substr(match_integer(rest)).starts_with('$')) {
    read.position = number();
    Call::expect(read.position > 0);
    rest.remove_prefix(1);
  }
  for (; rest.find_first_of("-#+ 0,(<") == 0; rest.remove_prefix(1)) {
    Call::expect(!read.has(rest.front()));
    read.flags += rest.front();
  }
  read.width = number();
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    Call::expect(match_integer(rest) > 0);
    read.precision = number();
  }
  Call::expect(!rest.empty());
  read.letter = rest.front();
  rest.remove_prefix(1);
  call.require(read.flags.find_first_of("#(<") == std::string::npos &&
                   std::string_view("aAgGhH").find(read.letter) == std::string_view::npos,
               "the conversions b, e, f, n and s, and the flags - + 0 , and space");
  const bool is_numeric = read.letter == 'f' || read.letter == 'e' || read.letter == 'E';
  Call::expect((read.width > 0 || (!read.has('-') && !read.has('0'))) &&
               !(read.has('-') && read.has('0')) && !(read.has('+') && read.has(' ')) &&
               (is_numeric || read.flags.empty() || read.flags == "-") &&
               (read.letter == 'f' || !read.has(',')));
  return read;
}

/// The text of the Java object that Jason makes of a term.
std::string object_text(const Call& call, Term term) {
  if (!call.is_list(term) || call.is_body(term)) {
    return call.reasoner.shown(term);
  }
  const auto item_text = [&](Term item) {
    const bool is_large = call.terms.is_number(item) &&
                          call.terms.value(item) != java::saturated_int(call.terms.value(item));
    return is_large ? java::double_text(call.terms.value(item)) : object_text(call, item);
  };
  return "[" + joined(transformed(call.terms.elements(term), item_text), ", ") + "]";
}

std::string converted_number(const Conversion& conversion, double value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  const char* const plus = conversion.has('+') ? "+" : conversion.has(' ') ? " " : "";
  const std::string sign = value < 0 ? "-" : plus;
  if (std::isinf(value)) {
    return sign + "Infinity";
  }
  const std::size_t precision = conversion.precision.value_or(6);
  std::string digits = conversion.letter == 'f' ? java::fixed_text(value, precision)
                                                : java::scientific_text(value, precision);
  if (conversion.has(',')) {
    const std::size_t whole = match_integer(digits);
    digits = grouped(digits.substr(0, whole)) + digits.substr(whole);
  }
  const std::size_t length = sign.size() + digits.size();
  const bool pads = conversion.has('0') && conversion.width > length;
  return sign + std::string(pads ? conversion.width - length : 0, '0') + digits;
}

/// Jason passes every number as a double, so %d and the like always throw.
std::string converted_argument(const Call& call, const Conversion& conversion, std::size_t index) {
  Call::expect(index < call.arity());
  const Term value = call[index];
  const bool is_random = call.is_numeric(index) && call.reasoner.random.occur_in(value);
  call.require(is_random || call.terms.kind(value) != TermKind::Arithmetic,
               "arithmetic that has a value");
  if (std::string_view("feE").find(conversion.letter) != std::string_view::npos) {
    Call::expect(call.is_numeric(index));
    return is_random ? call.quoted(index) : converted_number(conversion, call.terms.value(value));
  }
  Call::expect(std::string_view("sSbB").find(conversion.letter) != std::string_view::npos);
  std::string text = value == call.make("false") ? "false" : "true";
  if (conversion.letter == 's' || conversion.letter == 'S') {
    text = call.terms.is_number(value) ? java::double_text(call.terms.value(value))
                                       : object_text(call, value);
  }
  return utf8_of(utf16_of(text).substr(0, conversion.precision.value_or(std::u16string::npos)));
}

void print_formatted(Call& call) {
  Call::expect(call.is_string(call[0]));
  std::string_view rest = call.terms.characters(call[0]);
  std::string line;
  std::size_t latest = 0;
  for (std::size_t at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
    line += rest.substr(0, at);
    rest.remove_prefix(at + 1);
    const Conversion conversion = read_conversion(call, rest);
    std::string text = conversion.letter == 'n' ? "\n" : "%";
    if (conversion.letter == 'n' || conversion.letter == '%') {
      Call::expect(!conversion.precision && (conversion.letter == '%' || conversion.width == 0));
    } else {
      text = converted_argument(call, conversion,
                                conversion.position > 0 ? conversion.position : ++latest);
    }
    text =
        std::isupper(static_cast<unsigned char>(conversion.letter)) != 0 ? upper_case(text) : text;
    const std::string padding(conversion.width - std::min(conversion.width, utf16_of(text).size()),
                              ' ');
    line += conversion.has('-') ? text + padding : padding + text;
  }
  call.reasoner.print(line.append(rest));
  call.succeed_if(true);
}

/// What #{name} stands for. `values` has the name and the value of each variable that was written.
std::string interpolated_value(const Call& call, Term values, const std::string& name,
                               bool is_kept) {
  Call::expect(!name.starts_with('_') || name.size() == 1 ||
               match_integer(name.substr(1)) == name.size() - 1);
  const std::vector<Term> pairs = call.parts(values);
  const auto pair = std::ranges::find(pairs, call.terms.string(name),
                                      [&](Term each) { return call.part(each, 0); });
  if (pair == pairs.end()) {
    const std::optional<Term> read = parse_term(name, call.terms);
    call.require(!read || call.terms.is_ground(*read), "its variables written out in the string");
    return read ? call.text(*read) : fmt::format("#{{{}}}", name);
  }
  const Term value = call.part(*pair, 1);
  if (call.terms.is_variable(value)) {
    return name;
  }
  const Call lone(
      call.reasoner,
      call.make(call.name(call.goal), {is_kept ? call.reasoner.random.sampled(value) : value}));
  return is_kept || call.is_string(value) ? lone.words(0) : lone.quoted(0);
}

/// .puts("a #{X}") prints, and with a free variable after it gives that the text.
void print_interpolated(Call& call) {
  const Term last = call[call.arity() - 1];
  const Term values = call.name(last) == "$values" ? last : Term{known::none};
  const std::size_t count = call.arity() - (values == last ? 1 : 0);
  call.check(call.is_string(call[0]), "first argument must be a string");
  const bool is_kept = call.is_free(count - 1);
  std::string line;
  for (std::size_t i = 0; i < count; ++i) {
    std::string_view rest = call.is_string(call[i]) ? call.terms.characters(call[i]) : "";
    for (std::string_view name = next_placeholder(rest); !name.empty();
         name = next_placeholder(rest)) {
      const auto start = static_cast<std::size_t>(name.data() - rest.data());
      line += rest.substr(0, start - 2);
      line += expanded(interpolated_value(call, values, std::string(name), is_kept),
                       {fmt::format("#{{{}}}", name)});
      rest.remove_prefix(start + name.size() + 1);
    }
    line += rest;
  }
  if (is_kept) {
    call.offer(count - 1, call.terms.string(line));
  } else {
    call.reasoner.print(line);
    call.succeed_if(true);
  }
}

/// For the actions that take a number and have no effect here.
void take_number(Call& call) {
  call.integer(0);
  call.succeed_if(true);
}

constexpr Query output_table[] = {
    {".print", 0, any_number, print_line, false},
    {".println", 0, any_number, print_line, false},
    {".printf", 1, any_number, print_formatted, false},
    {".puts", 1, 3, print_interpolated, false},
    {".log", 1, any_number, log_line, false},
    {".verbose", 1, 1, take_number},
    {".set_random_seed", 1, 1, take_number},
};

}  // namespace

std::string_view next_placeholder(std::string_view text) {
  for (std::size_t open = text.find("#{"); open != std::string_view::npos; open = text.find("#{")) {
    text.remove_prefix(open + 2);
    const std::size_t digits = match_integer(text);
    const std::size_t length = digits + match_identifier(text.substr(digits));
    if (length > 0 && text.substr(length).starts_with('}')) {
      return text.substr(0, length);
    }
  }
  return {};
}

constinit const std::span<const Query> output_queries = output_table;

}  // namespace doxa::bdi::agentspeak
