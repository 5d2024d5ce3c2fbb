#include "doxa/lang/bdi/terms/text.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <utility>

namespace doxa::bdi {
namespace {

void print_term(const Terms& terms, Term term, std::string& out);

std::string number_text(double value) {
  if (std::isnan(value)) {
    return "NaN";
  }
  if (std::isinf(value)) {
    return value < 0 ? "-Infinity" : "Infinity";
  }
  const bool is_whole = value == std::floor(value) && std::abs(value) < 9e18;
  return is_whole ? std::to_string(static_cast<long long>(value)) : fmt::format("{}", value);
}

bool is_operator(const Terms& terms, Term term, std::string_view name) {
  if (terms.kind(term) == TermKind::Arithmetic) {
    return name == "div" || name == "mod" || name.find_first_of("+-*/%") == 0;
  }
  return terms.name(term) >= known::unifies && terms.name(term) <= known::at_least;
}

void print_arguments(const Terms& terms, Term term, std::string_view separator, std::string& out) {
  std::string_view before = "(";
  for (const Term argument : terms.arguments(term)) {
    out += std::exchange(before, separator);
    print_term(terms, argument, out);
  }
  out += ')';
}

void print_compound(const Terms& terms, Term term, std::string& out) {
  const std::span<const Term> arguments = terms.arguments(term);
  const std::string_view name = terms.characters(terms.name(term));
  if (terms.is_cons(term)) {
    print_list(terms, term, out, print_term);
  } else if (terms.is(term, known::annotated, 2) || terms.is(term, known::scoped, 2)) {
    print_term(terms, arguments[0], out);
    out += terms.name(term) == known::scoped ? "::" : "";
    print_term(terms, arguments[1], out);
  } else if (terms.is(term, known::negated, 1)) {
    out += '~';
    print_term(terms, arguments[0], out);
  } else if (arguments.size() == 2 && is_operator(terms, term, name)) {
    const bool is_word = std::isalpha(static_cast<unsigned char>(name[0])) != 0;
    print_arguments(terms, term, is_word ? fmt::format(" {} ", name) : std::string(name), out);
  } else {
    out += name;
    print_arguments(terms, term, ",", out);
  }
}

void print_term(const Terms& terms, Term term, std::string& out) {
  switch (terms.kind(term)) {
    case TermKind::Variable:
      out += fmt::format("_{}", terms.index(term));
      break;
    case TermKind::Number:
      out += number_text(terms.value(term));
      break;
    case TermKind::String:
      out.append("\"").append(terms.characters(term)).append("\"");
      break;
    case TermKind::Atom:
      out += terms.characters(term);
      break;
    default:
      print_compound(terms, term, out);
  }
}

int rank_of(const Terms& terms, Term term) {
  if (term == known::nil || terms.is_cons(term)) {
    return 3;
  }
  return terms.kind(term) < TermKind::Atom ? static_cast<int>(terms.kind(term)) : 4;
}

/// Compares all but the arguments.
int compare_heads(const Terms& terms, Term left, Term right) {
  if (const int order = three_way(rank_of(terms, left), rank_of(terms, right))) {
    return order;
  }
  if (terms.is_variable(left)) {
    return three_way(terms.index(left), terms.index(right));
  }
  if (terms.is_number(left)) {
    const int order = three_way(std::isnan(terms.value(left)), std::isnan(terms.value(right)));
    return order != 0 ? order : three_way(terms.value(left), terms.value(right));
  }
  if (const int order = three_way(terms.arguments(left).size(), terms.arguments(right).size())) {
    return order;
  }
  const int order =
      three_way(terms.characters(terms.name(left)), terms.characters(terms.name(right)));
  return order != 0 ? order : three_way(terms.kind(left), terms.kind(right));
}

}  // namespace

std::string text_of(const Terms& terms, Term term) {
  std::string out;
  print_term(terms, term, out);
  return out;
}

void print_list(const Terms& terms, Term list, std::string& out, TermPrinter print) {
  for (char before = '['; terms.is_cons(list); before = ',') {
    out += before;
    print(terms, terms.argument(list, 0), out);
    list = terms.argument(list, 1);
  }
  if (list != known::nil) {
    out += '|';
    print(terms, list, out);
  }
  out += ']';
}

std::string unquoted(const Terms& terms, Term term) {
  return terms.kind(term) == TermKind::String ? std::string(terms.characters(term))
                                              : text_of(terms, term);
}

std::string excerpt_of(const Terms& terms, Term term) {
  std::string text = text_of(terms, term);
  std::size_t length = 80;
  if (text.size() <= length) {
    return text;
  }
  while ((text[length] & 0xC0) == 0x80) {  // Not in the middle of a UTF-8 character.
    --length;
  }
  return text.substr(0, length) + "...";
}

std::string elements_text(const Terms& terms, Term tuple) {
  std::string text;
  for (const Term element : terms.arguments(tuple)) {
    text += (text.empty() ? "" : ", ") + text_of(terms, element);
  }
  return text;
}

std::string shape_of(const Terms& terms, Term literal) {
  const Term bare = terms.core(literal);
  if (terms.is_variable(bare)) {
    return "_";
  }
  if (terms.is(bare, known::negated, 1)) {
    return '~' + shape_of(terms, terms.argument(bare, 0));
  }
  std::string shape = text_of(terms, terms.name(bare));
  const std::size_t arity = terms.arguments(bare).size();
  for (std::size_t i = 0; i < arity; ++i) {
    shape += i == 0 ? "(_" : ", _";
  }
  return arity == 0 ? shape : shape + ')';
}

std::string signature_of(const Terms& terms, Term literal) {
  const Term bare = terms.bare(literal);
  return fmt::format("{}/{}", text_of(terms, terms.name(bare)), terms.arguments(bare).size());
}

int compare_terms(const Terms& terms, Term left, Term right) {
  while (left != right) {
    if (const int order = compare_heads(terms, left, right)) {
      return order;
    }
    const std::span<const Term> lefts = terms.arguments(left);
    const std::span<const Term> rights = terms.arguments(right);
    std::size_t first = 0;
    while (lefts[first] == rights[first]) {
      ++first;
    }
    left = lefts[first];
    right = rights[first];
  }
  return 0;
}

bool satisfies_relation(Term relation, int order) {
  switch (relation) {
    case known::identical:
      return order == 0;
    case known::not_identical:
      return order != 0;
    case known::less:
      return order < 0;
    case known::at_most:
      return order <= 0;
    case known::greater:
      return order > 0;
    default:
      return order >= 0;
  }
}

}  // namespace doxa::bdi
