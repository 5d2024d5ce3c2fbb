#include <algorithm>
#include <cmath>
#include <numbers>

#include "doxa/lang/bdi/agentspeak/internal_actions.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view calculated_functions[] = {"math.abs",   "math.floor", "math.ceil",
                                                     "math.round", "math.sqrt",  "math.log"};
constexpr std::string_view list_functions[] = {"math.sum", "math.average", "math.mean", "math.min",
                                               "math.max"};
constexpr std::pair<std::string_view, double (*)(double)> angle_functions[] = {
    {"math.sin", [](double x) { return std::sin(x); }},
    {"math.cos", [](double x) { return std::cos(x); }},
    {"math.tan", [](double x) { return std::tan(x); }},
    {"math.asin", [](double x) { return std::asin(x); }},
    {"math.acos", [](double x) { return std::acos(x); }},
    {"math.atan", [](double x) { return std::atan(x); }}};

Term list_function_value(Terms& terms, std::string_view name, const std::vector<Term>& items) {
  if (!std::ranges::all_of(items, [&](Term item) { return terms.is_number(item); }) ||
      (items.empty() && name != "math.sum")) {
    return no_term;
  }
  const auto by_value = [&](Term item) { return terms.value(item); };
  if (name == "math.min" || name == "math.max") {
    return name == "math.min" ? std::ranges::min(items, {}, by_value)
                              : std::ranges::max(items, {}, by_value);
  }
  double sum = 0;
  for (const Term item : items) {
    sum += terms.value(item);
  }
  return terms.number(name == "math.sum" ? sum : sum / static_cast<double>(items.size()));
}

}  // namespace

Term function_term(const Forms& forms, std::string_view name, std::vector<Term> operands) {
  Terms& terms = forms.terms;
  if (operands.empty() && (name == "math.pi" || name == "math.e")) {
    return terms.number(name == "math.pi" ? std::numbers::pi : std::numbers::e);
  }
  if (operands.empty() && name == "math.random") {
    operands.push_back(terms.number(1));
  }
  if ((operands.size() == 1 && std::ranges::count(calculated_functions, name) > 0) ||
      (operands.size() == 2 && (name == "math.min" || name == "math.max"))) {
    return calculate(terms, terms.atom(name.substr(name.find('.') + 1)), operands);
  }
  const bool is_known =
      name == "math.random" || name == ".length" || name == ".count" ||
      std::ranges::count(list_functions, name) > 0 ||
      std::ranges::any_of(angle_functions, [&](const auto& row) { return row.first == name; });
  return is_known && operands.size() == 1
             ? terms.make(terms.atom(name), operands, TermKind::Arithmetic)
             : no_term;
}

Term function_value(Inquiry& inquiry, Term call) {
  Terms& terms = inquiry.terms;
  const std::string_view name = inquiry.name(call);
  const Term operand = inquiry.part(call, 0);
  if (name == "+" && terms.is_settled(operand) && terms.is_settled(inquiry.part(call, 1)) &&
      (inquiry.is_string(operand) || inquiry.is_string(inquiry.part(call, 1)))) {
    return terms.string(inquiry.plain_text(operand) + inquiry.plain_text(inquiry.part(call, 1)));
  }
  if (name == ".count") {
    const std::size_t count = inquiry.instances(known::nil, operand, Inquiry::unlimited).size();
    return terms.number(static_cast<double>(count));
  }
  if (name == ".length" && (inquiry.is_list(operand) || inquiry.is_string(operand))) {
    return terms.number(static_cast<double>(inquiry.is_list(operand)
                                                ? terms.elements(operand).size()
                                                : terms.characters(operand).size()));
  }
  if (inquiry.is_list(operand) && std::ranges::count(list_functions, name) > 0) {
    return list_function_value(terms, name, terms.elements(operand));
  }
  if (!terms.is_number(operand)) {
    return no_term;
  }
  for (const auto& [spelling, function] : angle_functions) {
    if (name == spelling) {
      return terms.number(function(terms.value(operand)));
    }
  }
  return name == "math.random" ? terms.number(inquiry.random_number() * terms.value(operand))
                               : no_term;
}

}  // namespace doxa::bdi::agentspeak
