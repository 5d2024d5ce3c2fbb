#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "doxa/base/vectors.hpp"
#include "doxa/java/numbers.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"

namespace doxa::bdi::agentspeak {
namespace {

using Numbers = std::vector<double>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

double sum_of(const Numbers& all) {
  return std::accumulate(all.begin(), all.end(), 0.0);
}

double mean_of(const Numbers& all) {
  return sum_of(all) / static_cast<double>(all.size());
}

double median_of(const Numbers& all) {
  Numbers sorted = all;
  std::ranges::sort(sorted, [](double a, double b) { return !std::isnan(a) && !(a >= b); });
  const double upper = sorted[sorted.size() / 2];
  return sorted.size() % 2 == 1 ? upper : (sorted[sorted.size() / 2 - 1] + upper) / 2;
}

double deviation_of(const Numbers& all) {
  const double mean = mean_of(all);
  double squares = 0;
  for (const double x : all) {
    squares += (x - mean) * (x - mean);
  }
  return std::sqrt(squares / (static_cast<double>(all.size()) - 1));
}

// Jason starts these two searches from Java's MAX_VALUE and MIN_VALUE. The latter is above 0.
double least_of(const Numbers& all) {
  return std::accumulate(all.begin(), all.end(), std::numeric_limits<double>::max(),
                         [](double a, double b) { return std::min(a, b); });
}

double greatest_of(const Numbers& all) {
  return std::accumulate(all.begin(), all.end(), std::numeric_limits<double>::denorm_min(),
                         [](double a, double b) { return std::max(a, b); });
}

constexpr std::string_view operator_names[] = {"+", "-", "*", "/", "mod", "$div", "math.pow"};
constexpr std::string_view calculated_functions[] = {"math.abs",   "math.floor", "math.ceil",
                                                     "math.round", "math.sqrt",  "math.log"};
constexpr std::pair<std::string_view, double (*)(const Numbers&)> list_functions[] = {
    {"math.sum", sum_of},       {"math.average", mean_of},      {"math.mean", mean_of},
    {"math.median", median_of}, {"math.std_dev", deviation_of}, {"math.min", least_of},
    {"math.max", greatest_of}};
constexpr std::pair<std::string_view, double (*)(double)> angle_functions[] = {
    {"math.sin", [](double x) { return std::sin(x); }},
    {"math.cos", [](double x) { return std::cos(x); }},
    {"math.tan", [](double x) { return std::tan(x); }},
    {"math.asin", [](double x) { return std::asin(x); }},
    {"math.acos", [](double x) { return std::acos(x); }},
    {"math.atan", [](double x) { return std::atan(x); }}};

template <typename Table>
auto function_named(const Table& table, std::string_view name) {
  const auto row =
      std::ranges::find_if(table, [&](const auto& each) { return each.first == name; });
  return row == std::end(table) ? nullptr : row->second;
}

Term value_by_rule(Reasoner& reasoner, Term call) {
  Terms& terms = reasoner.terms;
  std::vector<Term> arguments = reasoner.terms.elements(reasoner.part(call, 1));
  const Term result = terms.variable(terms.variables(call));
  arguments.push_back(result);
  const std::vector<Term> values =
      reasoner.instances(result, terms.make(reasoner.part(call, 0), arguments), 1);
  const bool is_numeric = !values.empty() && (terms.is_number(values.front()) ||
                                              (terms.kind(values.front()) == TermKind::Arithmetic &&
                                               reasoner.random.occur_in(values.front())));
  return is_numeric ? values.front() : no_term;
}

Term value_with_random_numbers(Reasoner& reasoner, Term call) {
  const std::string_view name = reasoner.name(call);
  if (reasoner.random.is_draw(call)) {
    return reasoner.random.known_value(call);
  }
  if (name == "+" || name == "-" || name == "*" || name == "/") {
    return no_term;
  }
  const bool rounds = name == "math.floor" || name == "math.ceil" || name == "math.round";
  const Term value = rounds ? reasoner.random.rounded(call) : reasoner.random.sampled(call);
  return reasoner.terms.is_number(value) ? value : function_value(reasoner, value);
}

Term value_of_list_function(Reasoner& reasoner, std::string_view name, Term list) {
  Terms& terms = reasoner.terms;
  const std::vector<Term> items = terms.elements(list);
  const auto is_number = [&](Term item) { return terms.is_number(item); };
  const auto is_stuck = [&](Term item) { return terms.kind(item) == TermKind::Arithmetic; };
  const Numbers numbers =
      transformed(filtered(items, is_number), [&](Term item) { return terms.value(item); });
  const bool is_median = name == "math.median";
  if (!reasoner.is_list(list) || std::ranges::any_of(items, is_stuck) ||
      (numbers.empty() && (is_median || name == "math.mean")) ||
      (is_median && numbers.size() < items.size())) {
    return no_term;
  }
  if (is_median) {
    reasoner.ordered(items, false);  // For the doubt that NaN raises.
  }
  return terms.number(function_named(list_functions, name)(numbers));
}

/// Where Jason's function throws, the call stays as it is.
Term value_of_ground_call(Reasoner& reasoner, Term call) {
  Terms& terms = reasoner.terms;
  const std::string_view name = reasoner.name(call);
  const Term operand = reasoner.part(call, 0);
  if (name == "system.time") {
    return reasoner.read_clock();
  }
  if (function_named(list_functions, name) != nullptr) {
    return value_of_list_function(reasoner, name, operand);
  }
  if (name == "math.random" && terms.kind(operand) != TermKind::Arithmetic) {
    return reasoner.random.draw(terms.is_number(operand) ? operand : terms.number(1));
  }
  const auto function = function_named(angle_functions, name);
  return function != nullptr && terms.is_number(operand)
             ? terms.number(function(terms.value(operand)))
             : no_term;
}

/// Java divides two ints. That has no value if the second is 0.
Term quotient_of(Terms& terms, Term dividend, Term divisor) {
  const std::int64_t by = java::saturated_int(terms.value(divisor));
  return by == 0 ? no_term
                 : terms.number(
                       static_cast<std::int32_t>(java::saturated_int(terms.value(dividend)) / by));
}

/// Jason takes the operands in turn. One that is free stops it, and one that can be no number makes
/// the result NaN.
Term value_of_operation(Reasoner& reasoner, Term call) {
  Terms& terms = reasoner.terms;
  const std::span<const Term> operands = terms.arguments(call);
  for (const Term operand : operands) {
    if (terms.is_variable(reasoner.positive(operand)) ||
        terms.kind(operand) == TermKind::Arithmetic) {
      return no_term;
    }
    if (!terms.is_number(operand)) {
      return terms.number(not_a_number);
    }
  }
  if (operands.size() == 1) {
    return operands.front();
  }
  const Term quotient = quotient_of(terms, operands.front(), operands.back());
  if (quotient == no_term) {
    throw Fault::error("div divides by zero", {}, "Jason throws an exception here");
  }
  return quotient;
}

}  // namespace

Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands) {
  Terms& terms = forms.terms;
  if (operands.empty() && (name == "math.pi" || name == "math.e")) {
    return terms.number(name == "math.pi" ? std::numbers::pi : std::numbers::e);
  }
  if (operands.empty() && (name == "math.random" || name == "system.time")) {
    operands.push_back(terms.number(1));
  }
  if ((operands.size() == 1 && contains(calculated_functions, name)) ||
      (operands.size() == 2 && (name == "math.min" || name == "math.max"))) {
    return calculate(terms, terms.atom(name), operands);
  }
  const bool is_known = name == "math.random" || name == "system.time" || name == ".length" ||
                        name == ".count" || function_named(list_functions, name) != nullptr ||
                        function_named(angle_functions, name) != nullptr;
  return is_known && operands.size() == 1
             ? terms.make(terms.atom(name), operands, TermKind::Arithmetic)
             : no_term;
}

Term operation_term(const Forms& forms, std::string_view symbol,
                    const std::vector<Term>& operands) {
  Terms& terms = forms.terms;
  if (std::ranges::all_of(operands, [&](Term each) { return terms.is_number(each); })) {
    if (symbol == "+" && operands.size() == 1) {
      return operands.front();
    }
    if (const Term value = symbol == "div" ? quotient_of(terms, operands[0], operands[1]) : no_term;
        value != no_term) {
      return value;
    }
  }
  return calculate(terms,
                   terms.atom(symbol == "div"  ? "$div"
                              : symbol == "**" ? "math.pow"
                                               : symbol),
                   operands);
}

Term rule_function_term(const Forms& forms, Term predicate, const std::vector<Term>& operands) {
  Terms& terms = forms.terms;
  return terms.make(forms.make("$call"), std::array{terms.tuple({predicate, terms.list(operands)})},
                    TermKind::Arithmetic);
}

Term java_function_term(const Forms& forms, Term java_class, Term name,
                        const std::vector<Term>& operands) {
  Terms& terms = forms.terms;
  return terms.make(forms.make("$java"),
                    std::array{terms.tuple({java_class, terms.list(operands), name})},
                    TermKind::Arithmetic);
}

Term function_value(Reasoner& reasoner, Term call) {
  const Term operand = reasoner.part(call, 0);
  const std::string_view name = reasoner.name(call);
  if (name == ".count") {
    const bool is_formula = reasoner.terms.kind(operand) != TermKind::Number &&
                            !reasoner.is_string(operand) && !reasoner.is(operand, "$object", 1);
    return is_formula ? reasoner.count(reasoner
                                           .instances(known::nil, reasoner.activated(operand),
                                                      Reasoner::unlimited)
                                           .size())
                      : no_term;
  }
  const auto is_structure = [&](Term each) { return reasoner.terms.is_compound(each); };
  if (name != ".length" && std::ranges::any_of(reasoner.terms.arguments(call), is_structure) &&
      reasoner.has_deferred(call)) {
    return no_term;
  }
  if (name == "$java") {
    return reasoner.java.function_value(operand);
  }
  if (name == "$call") {
    return value_by_rule(reasoner, reasoner.random.sampled(operand));
  }
  if (name != ".length" || !reasoner.is_list(operand)) {
    reasoner.terms.watch().note_spelling(call);
  }
  if (name == ".length") {
    const std::optional<std::size_t> size = size_of(reasoner, operand);
    return size && !reasoner.shows_variable(operand) ? reasoner.count(*size) : no_term;
  }
  if (reasoner.terms.is_ground(call) && reasoner.random.occur_in(call)) {
    return value_with_random_numbers(reasoner, call);
  }
  if (contains(operator_names, name)) {
    return value_of_operation(reasoner, call);
  }
  return reasoner.terms.is_ground(call) ? value_of_ground_call(reasoner, call) : no_term;
}

}  // namespace doxa::bdi::agentspeak
