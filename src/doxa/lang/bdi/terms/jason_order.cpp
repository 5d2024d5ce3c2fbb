#include "doxa/lang/bdi/terms/jason_order.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

/// Bytes have the order of UTF-16 units, unless a character takes two of those.
int compare_texts(std::string_view left, std::string_view right) {
  const auto starts_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return std::ranges::any_of(left, starts_pair) || std::ranges::any_of(right, starts_pair)
             ? three_way(utf16_of(left), utf16_of(right))
             : three_way(left, right);
}

/// The closing quote counts, so "a b" comes before "a".
int compare_strings(std::string_view left, std::string_view right) {
  return compare_texts(std::string(left) + '"', std::string(right) + '"');
}

}  // namespace

Term JasonOrder::positive(Term literal) const {
  const Term core = terms_.core(literal);
  return terms_.is(core, known::negated, 1) ? terms_.argument(core, 0) : core;
}

JasonOrder::Rank JasonOrder::rank_of(Term term) const {
  switch (terms_.kind(positive(term))) {
    case TermKind::Number:
      return Rank::Number;
    case TermKind::String:
      return Rank::String;
    case TermKind::Variable:
      return Rank::Variable;
    default:
      return is_list(terms_, term) ? Rank::List : Rank::Literal;
  }
}

int JasonOrder::compare(Term left, Term right) {
  for (; left != right && terms_.is_cons(left) && terms_.is_cons(right);
       left = terms_.argument(left, 1), right = terms_.argument(right, 1)) {
    if (const int order = compare(terms_.argument(left, 0), terms_.argument(right, 0))) {
      return order;
    }
  }
  if (terms_.kind(left) == TermKind::Arithmetic || terms_.kind(right) == TermKind::Arithmetic) {
    if (mode_ == Mode::Faithful) {
      return compare_with_arithmetic(left, right);
    }
    is_exact_ = false;
  }
  if (left == right && (mode_ == Mode::Total || !terms_.has_arithmetic(left))) {
    return 0;
  }
  const Rank rank = rank_of(left);
  if (const int order = three_way(rank, rank_of(right))) {
    is_exact_ = is_exact_ && !is_made_up(terms_, left) && !is_made_up(terms_, right);
    return order;
  }
  switch (rank) {
    case Rank::Number:
      return compare_numbers(terms_.value(left), terms_.value(right));
    case Rank::String:
      return compare_strings(terms_.characters(left), terms_.characters(right));
    case Rank::List:
      return three_way(terms_.is_cons(left), terms_.is_cons(right));
    case Rank::Literal:
      return compare_literals(left, right);
    default:
      is_exact_ = is_exact_ && positive(left) == positive(right);
      return three_way(terms_.index(positive(left)), terms_.index(positive(right)));
  }
}

/// To Jason, NaN is level with every number.
int JasonOrder::compare_numbers(double left, double right) {
  if (mode_ == Mode::Total && (std::isnan(left) || std::isnan(right))) {
    is_exact_ = false;
    return three_way(std::isnan(left), std::isnan(right));
  }
  return three_way(left, right);
}

/// Whichever side is asked mostly finds itself the greater.
int JasonOrder::compare_with_arithmetic(Term left, Term right) {
  if (terms_.is_number(left) || rank_of(right) == Rank::Variable) {
    return -1;
  }
  const bool meets_literal =
      terms_.kind(right) != TermKind::Arithmetic && rank_of(right) == Rank::Literal;
  return meets_literal ? compare_literals(left, right) : 1;
}

int JasonOrder::compare_literals(Term left, Term right) {
  for (const Term core : {positive(left), positive(right)}) {
    is_exact_ = is_exact_ && terms_.name(core) > known::yes && !is_made_up(terms_, core);
  }
  if (const int order = compare(terms_.space(left), terms_.space(right))) {
    return order;
  }
  const auto name_of = [&](Term literal) {
    return terms_.characters(terms_.name(positive(literal)));
  };
  if (const int order = compare_texts(name_of(left), name_of(right))) {
    return order;
  }
  if (const int order =
          three_way(positive(left) != terms_.core(left), positive(right) != terms_.core(right))) {
    return order;
  }
  if (const int order = compare_sequences(significant_parts(positive(left)),
                                          significant_parts(positive(right)))) {
    return order;
  }
  const auto annotations_of = [&](Term literal) {
    const Mode mode = std::exchange(mode_, Mode::Total);
    std::vector<Term> annotations = sorted_set(terms_.elements(terms_.annotations(literal)));
    mode_ = mode;
    return annotations;
  };
  return compare_sequences(annotations_of(left), annotations_of(right));
}

int JasonOrder::compare_sequences(std::span<const Term> lefts, std::span<const Term> rights) {
  for (std::size_t i = 0; i < lefts.size() && i < rights.size(); ++i) {
    if (const int order = compare(lefts[i], rights[i])) {
      return order;
    }
  }
  return three_way(lefts.size(), rights.size());
}

std::vector<Term> JasonOrder::sorted(std::vector<Term> all) {
  if (all.size() > 1) {
    std::ranges::stable_sort(all, [&](Term a, Term b) { return compare(a, b) < 0; });
  }
  return all;
}

std::vector<Term> JasonOrder::sorted_set(std::vector<Term> all) {
  all = sorted(std::move(all));
  const auto repeats = std::ranges::unique(all, [&](Term a, Term b) { return compare(a, b) == 0; });
  all.erase(repeats.begin(), repeats.end());
  return all;
}

}  // namespace doxa::bdi
