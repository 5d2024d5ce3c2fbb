// The portable spelling has no operators and no spaces. A name that is not a plain word is quoted,
// a number starts with its sign, and '#' marks arithmetic.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

bool is_plain_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$';
}

void write_quoted(std::string_view text, char quote, std::string& out) {
  out += quote;
  for (const char c : text) {
    if (c == quote || c == '\\') {
      out += '\\';
    }
    out += c;
  }
  out += quote;
}

void write_name(std::string_view name, std::string& out) {
  if (!name.empty() && name[0] != '_' && std::ranges::all_of(name, is_plain_character)) {
    out += name;
  } else {
    write_quoted(name, '\'', out);
  }
}

void write_term(const Terms& terms, Term term, std::string& out) {
  if (terms.is_variable(term)) {
    out += fmt::format("_{}", terms.index(term));
  } else if (terms.is_number(term)) {
    out += fmt::format("{:+}", terms.value(term));
  } else if (terms.kind(term) == TermKind::String) {
    write_quoted(terms.characters(term), '"', out);
  } else if (term == known::nil) {
    out += "[]";
  } else if (terms.is_cons(term)) {
    print_list(terms, term, out, write_term);
  } else {
    out += terms.kind(term) == TermKind::Arithmetic ? "#" : "";
    write_name(terms.characters(terms.name(term)), out);
    char before = '(';
    for (const Term argument : terms.arguments(term)) {
      out += std::exchange(before, ',');
      write_term(terms, argument, out);
    }
    out += terms.is_compound(term) ? ")" : "";
  }
}

class PortableReader {
 public:
  PortableReader(Terms& terms, std::string_view text) : terms_(terms), rest_(text) {}

  Term whole() {
    const Term term = read(0);
    require(rest_.empty());
    return term;
  }

 private:
  static void require(bool condition) {
    if (!condition) {
      throw Fault::error("not a saved term");
    }
  }

  bool accept(char c) {
    const bool found = rest_.starts_with(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  Term read(Word depth) {
    require(depth <= Terms::max_depth);
    if (accept('_')) {
      return terms_.variable(read_number<Word>());
    }
    if (accept('+') || rest_.starts_with('-')) {
      return terms_.number(read_number<double>());
    }
    if (accept('"')) {
      return terms_.string(read_quoted('"'));
    }
    if (accept('[')) {
      return accept(']') ? known::nil : read_list(depth);
    }
    const TermKind kind = accept('#') ? TermKind::Arithmetic : TermKind::Structure;
    const Term name = terms_.atom(accept('\'') ? read_quoted('\'') : read_word());
    if (!accept('(')) {
      return name;
    }
    const std::vector<Term> arguments = read_several(depth);
    require(accept(')'));
    return terms_.make(name, arguments, kind);
  }

  std::vector<Term> read_several(Word depth) {
    std::vector<Term> parts;
    do {
      parts.push_back(read(depth + 1));
    } while (accept(','));
    return parts;
  }

  Term read_list(Word depth) {
    const std::vector<Term> elements = read_several(depth);
    const Term tail = accept('|') ? read(depth + 1) : known::nil;
    require(accept(']'));
    return terms_.list(elements, tail);
  }

  template <typename T>
  T read_number() {
    T value{};
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    require(error == std::errc());
    rest_.remove_prefix(end - rest_.begin());
    return value;
  }

  std::string read_word() {
    const std::size_t length = std::ranges::find_if_not(rest_, is_plain_character) - rest_.begin();
    require(length > 0);
    std::string word(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return word;
  }

  std::string read_quoted(char quote) {
    std::string text;
    while (!accept(quote)) {
      accept('\\');
      require(!rest_.empty());
      text += rest_[0];
      rest_.remove_prefix(1);
    }
    return text;
  }

  Terms& terms_;
  std::string_view rest_;
};

}  // namespace

std::string write_portable(const Terms& terms, Term term) {
  std::string out;
  write_term(terms, term, out);
  return out;
}

std::optional<Term> read_portable(Terms& terms, std::string_view text) {
  try {
    return PortableReader(terms, text).whole();
  } catch (const Fault&) {
    return std::nullopt;
  }
}

}  // namespace doxa::bdi
