#include "doxa/lang/bdi/terms/text.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>

namespace doxa::bdi {
namespace {

class TermPrinter {
 public:
  explicit TermPrinter(const Terms& terms) : terms_(terms) {}

  std::string text(Term term) {
    print(term);
    return std::move(out_);
  }

 private:
  void print(Term term) {
    switch (terms_.kind(term)) {
      case TermKind::Variable:
        out_ += fmt::format("_{}", terms_.index(term));
        break;
      case TermKind::Number:
        print_number(terms_.value(term));
        break;
      case TermKind::String:
        out_.append("\"").append(terms_.characters(term)).append("\"");
        break;
      case TermKind::Atom:
        out_ += terms_.characters(term);
        break;
      default:
        print_compound(term);
    }
  }

  void print_number(double value) {
    if (std::isnan(value)) {
      out_ += "NaN";
    } else if (std::isinf(value)) {
      out_ += value < 0 ? "-Infinity" : "Infinity";
    } else if (value == std::floor(value) && std::abs(value) < 9e18) {
      out_ += std::to_string(static_cast<long long>(value));
    } else {
      out_ += fmt::format("{}", value);
    }
  }

  void print_compound(Term term) {
    const std::span<const Term> arguments = terms_.arguments(term);
    const std::string_view name = terms_.characters(terms_.name(term));
    if (terms_.is_cons(term)) {
      print_list(term);
    } else if (terms_.is(term, known::annotated, 2)) {
      print(arguments[0]);
      print(arguments[1]);
    } else if (terms_.is(term, known::scoped, 2)) {
      print(arguments[0]);
      out_ += "::";
      print(arguments[1]);
    } else if (terms_.is(term, known::negated, 1)) {
      out_ += '~';
      print(arguments[0]);
    } else if (arguments.size() == 2 && is_operator(term, name)) {
      const bool is_word = std::isalpha(static_cast<unsigned char>(name[0])) != 0;
      print_joined(arguments, is_word ? fmt::format(" {} ", name) : std::string(name));
    } else {
      out_ += name;
      print_joined(arguments, ",");
    }
  }

  bool is_operator(Term term, std::string_view name) const {
    if (terms_.kind(term) == TermKind::Arithmetic) {
      return name == "div" || name == "mod" || name.find_first_of("+-*/%") == 0;
    }
    return terms_.name(term) >= known::unifies && terms_.name(term) <= known::at_least;
  }

  void print_joined(std::span<const Term> parts, std::string_view separator) {
    out_ += '(';
    for (std::size_t i = 0; i < parts.size(); ++i) {
      out_ += i == 0 ? "" : separator;
      print(parts[i]);
    }
    out_ += ')';
  }

  void print_list(Term list) {
    for (char before = '['; terms_.is_cons(list); before = ',') {
      out_ += before;
      print(terms_.argument(list, 0));
      list = terms_.argument(list, 1);
    }
    if (list != known::nil) {
      out_ += '|';
      print(list);
    }
    out_ += ']';
  }

  const Terms& terms_;
  std::string out_;
};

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
  return TermPrinter(terms).text(term);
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
