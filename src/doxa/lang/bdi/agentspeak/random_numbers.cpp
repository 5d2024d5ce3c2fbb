#include "doxa/lang/bdi/agentspeak/random_numbers.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr double grain = 0x1p-53;
constexpr double max_pieces = 1000;

}  // namespace

Term RandomNumbers::draw(Term scale) {
  const Term id = state_.new_cell(*this, terms.tuple({terms.number(0), terms.number(1 - grain)}));
  const Term drawn = terms.make(make("$draw"), std::array{id}, TermKind::Arithmetic);
  return scale == terms.number(1) ? drawn : calculate(terms, make("*"), std::array{drawn, scale});
}

bool RandomNumbers::occur_in(Term term) const {
  return !state_.cells.empty() && !terms.is_settled(term) &&
         !subterms_if(terms, term, [&](Term each) { return is_draw(each); }).empty();
}

RandomNumbers::Range RandomNumbers::range_of(Term reference) const {
  const Term cell = state_.cell(*this, reference);
  const auto end = [&](std::size_t index) {
    return terms.is_number(part(cell, index)) ? terms.value(part(cell, index)) : 0;
  };
  return {end(0), end(1)};
}

void RandomNumbers::narrow(Term reference, const Range& range) {
  state_.cell(*this, reference) = terms.tuple({terms.number(range.low), terms.number(range.high)});
}

Term RandomNumbers::known_value(Term reference) {
  const Range range = range_of(reference);
  return range.low == range.high ? terms.number(range.low) : no_term;
}

Term RandomNumbers::sole_draw(Term expression) const {
  const auto is_finite = [&](Term term) {
    return terms.is_number(term) && std::isfinite(terms.value(term));
  };
  while (!is_draw(expression)) {
    const std::string_view function = name(expression);
    const bool commutes = function == "+" || function == "-" || function == "*";
    if (terms.kind(expression) != TermKind::Arithmetic || (!commutes && function != "/")) {
      return no_term;
    }
    if (terms.arguments(expression).size() == 1 ||
        (is_finite(part(expression, 1)) && (commutes || terms.value(part(expression, 1)) != 0))) {
      expression = part(expression, 0);
    } else if (commutes && is_finite(part(expression, 0))) {
      expression = part(expression, 1);
    } else {
      return no_term;
    }
  }
  return expression;
}

double RandomNumbers::value_at(Term expression, double drawn) const {
  const Term instance = rewrite(
      terms, expression, [&](Term each) { return is_draw(each) ? terms.number(drawn) : no_term; });
  return terms.value(normalise(terms, instance));
}

// Each choice keeps one side of a border between pieces near the middle, so that a run looks for
// few borders.
double RandomNumbers::choose_piece(Term reference, const std::function<double(double)>& function) {
  const auto middle_of = [](double low, double high) {
    return low + std::floor((high - low) / grain / 2) * grain;
  };
  Range range = range_of(reference);
  while (function(range.low) != function(range.high)) {
    const double middle = middle_of(range.low, range.high);
    const double value = function(middle);
    const bool is_in_last = value == function(range.high);
    Range border = is_in_last ? Range{range.low, middle} : Range{middle, range.high};
    while (border.high - border.low > grain) {
      const double probe = middle_of(border.low, border.high);
      ((function(probe) == value) == is_in_last ? border.high : border.low) = probe;
    }
    const double share = (border.high - range.low) / (range.high + grain - range.low);
    range = choices_.choose_by_share(share) == 0 ? Range{range.low, border.low}
                                                 : Range{border.high, range.high};
  }
  narrow(reference, range);
  return function(range.low);
}

bool RandomNumbers::relate(Term relation, Term left, Term right) {
  const bool is_left = terms.is_number(right);
  const Term open = is_left ? left : right;
  const Term bound = is_left ? right : left;
  const Term reference = sole_draw(open);
  if (reference != no_term && terms.is_number(bound)) {
    const auto order_at = [&](double drawn) {
      const Term value = terms.number(value_at(open, drawn));
      return is_left ? compare(value, bound) : compare(bound, value);
    };
    // Equality is not monotone, but the order is.
    const bool needs_order = relation == known::identical || relation == known::not_identical;
    choose_piece(reference, [&](double drawn) {
      return needs_order ? order_at(drawn)
                         : static_cast<int>(satisfies_relation(relation, order_at(drawn)));
    });
    return satisfies_relation(relation, order_at(range_of(reference).low));
  }
  const Term first = sampled(left);
  return satisfies_relation(relation, compare(first, sampled(right)));
}

Term RandomNumbers::rounded(Term call) {
  if (const Term reference = sole_draw(part(call, 0)); reference != no_term) {
    const auto function = [&](double drawn) { return value_at(call, drawn); };
    const Range range = range_of(reference);
    if (std::abs(function(range.high) - function(range.low)) < max_pieces) {
      return terms.number(choose_piece(reference, function));
    }
  }
  return sampled(call);
}

Term RandomNumbers::sampled(Term term) {
  if (!occur_in(term)) {
    return term;
  }
  return rewrite(terms, term, [&](Term each) {
    if (terms.kind(each) != TermKind::Arithmetic) {
      return terms.is_settled(each) ? each : no_term;
    }
    if (!is_draw(each)) {
      const auto operands = transformed(parts(each), [&](Term inner) { return sampled(inner); });
      return calculate(terms, terms.name(each), operands);
    }
    if (const Term value = known_value(each); value != no_term) {
      return value;
    }
    const std::size_t samples = options_.random_values;
    if (!options_.random_values_suffice) {
      choices_.gap = {Hazard::Kind::Cutoff,
                      fmt::format("only {} values of a random number are tried", samples),
                      "comparing it with a number, rounding it and waiting for it are exact; "
                      "--random-values N lets N values stand for all"};
    }
    const Range range = range_of(each);
    const double value = range.low + (range.high + grain - range.low) *
                                         static_cast<double>(choices_.choose(samples)) /
                                         static_cast<double>(samples);
    narrow(each, {std::min(value, range.high), std::min(value, range.high)});
    return known_value(each);
  });
}

Term RandomNumbers::shown(Term term) const {
  return rewrite(terms, term, [&](Term each) {
    if (terms.is_settled(each)) {
      return each;
    }
    const Term reference = sole_draw(each);
    if (reference == no_term) {
      return no_term;
    }
    const Range range = range_of(reference);
    const double first = value_at(each, range.low);
    const double last = value_at(each, range.high);
    return first == last
               ? terms.number(first)
               : make(fmt::format("{:g}..{:g}", std::min(first, last), std::max(first, last)));
  });
}

}  // namespace doxa::bdi::agentspeak
