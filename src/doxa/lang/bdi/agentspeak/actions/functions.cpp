#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "doxa/base/vectors.hpp"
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
  std::erase_if(sorted, [](double x) { return std::isnan(x); });
  std::ranges::sort(sorted);
  return sorted.empty() ? not_a_number
                        : (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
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
  const Term result = terms.variable(0);
  arguments.push_back(result);
  const std::vector<Term> values =
      reasoner.instances(result, terms.make(reasoner.part(call, 0), arguments), 1);
  return !values.empty() && terms.is_ground(values.front()) ? values.front() : no_term;
}

Term value_with_random_numbers(Reasoner& reasoner, Term call) {
  const std::string_view name = reasoner.name(call);
  if (reasoner.random.is_draw(call)) {
    return reasoner.random.known_value(call);
  }
  if (name == "+" || name == "-" || name == "*" || name == "/") {
    return no_term;
  }
  const bool rounds = name == "floor" || name == "ceil" || name == "round";
  const Term value = rounds ? reasoner.random.rounded(call) : reasoner.random.sampled(call);
  return reasoner.terms.is_number(value) ? value : function_value(reasoner, value);
}

Term value_of_ground_call(Reasoner& reasoner, Term call) {
  Terms& terms = reasoner.terms;
  const std::string_view name = reasoner.name(call);
  const Term operand = reasoner.part(call, 0);
  if (name == "$call") {
    return value_by_rule(reasoner, operand);
  }
  if (name == "system.time") {
    return reasoner.read_clock();
  }
  if (const auto function = function_named(list_functions, name)) {
    const auto is_number = [&](Term item) { return terms.is_number(item); };
    const Numbers numbers = transformed(filtered(terms.elements(operand), is_number),
                                        [&](Term item) { return terms.value(item); });
    return reasoner.is_list(operand) ? terms.number(function(numbers)) : no_term;
  }
  if (terms.is_number(operand) && name == "math.random") {
    return reasoner.random.draw(operand);
  }
  if (const auto function = function_named(angle_functions, name)) {
    return terms.is_number(operand) ? terms.number(function(terms.value(operand))) : no_term;
  }
  // As in Jason, arithmetic on what is no number is no error.
  const bool is_stuck = std::ranges::any_of(
      terms.arguments(call), [&](Term each) { return terms.kind(each) == TermKind::Arithmetic; });
  return is_stuck ? no_term : terms.number(not_a_number);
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
    return calculate(terms, terms.atom(name.substr(name.find('.') + 1)), operands);
  }
  const bool is_known = name == "math.random" || name == "system.time" || name == ".length" ||
                        name == ".count" || function_named(list_functions, name) != nullptr ||
                        function_named(angle_functions, name) != nullptr;
  return is_known && operands.size() == 1
             ? terms.make(terms.atom(name), operands, TermKind::Arithmetic)
             : no_term;
}

Term rule_function_term(const Forms& forms, Term predicate, const std::vector<Term>& operands) {
  Terms& terms = forms.terms;
  return terms.make(forms.make("$call"), std::array{terms.tuple({predicate, terms.list(operands)})},
                    TermKind::Arithmetic);
}

Term function_value(Reasoner& reasoner, Term call) {
  const Term operand = reasoner.part(call, 0);
  if (reasoner.name(call) == ".count") {
    return reasoner.count(
        reasoner.instances(known::nil, reasoner.activated(operand), Reasoner::unlimited).size());
  }
  if (reasoner.name(call) == ".length") {
    const std::optional<std::size_t> size = size_of(reasoner, operand);
    return size ? reasoner.count(*size) : no_term;
  }
  if (!reasoner.terms.is_ground(call)) {
    return no_term;
  }
  return reasoner.random.occur_in(call) ? value_with_random_numbers(reasoner, call)
                                        : value_of_ground_call(reasoner, call);
}

}  // namespace doxa::bdi::agentspeak
