#include "doxa/lang/bdi/terms/arithmetic.hpp"

#include <algorithm>
#include <cmath>

namespace doxa::bdi {
namespace {

struct NumericFunction {
  std::string_view name;
  std::size_t arity;
  double (*apply)(double first, double last);
};

constexpr NumericFunction numeric_functions[] = {
    {"+", 2, [](double x, double y) { return x + y; }},
    {"-", 2, [](double x, double y) { return x - y; }},
    {"*", 2, [](double x, double y) { return x * y; }},
    {"/", 2, [](double x, double y) { return x / y; }},
    {"%", 2, [](double x, double y) { return std::fmod(x, y); }},
    {"mod", 2, [](double x, double y) { return std::fmod(x, y); }},
    {"div", 2, [](double x, double y) { return std::trunc(std::trunc(x) / std::trunc(y)); }},
    {"**", 2, [](double x, double y) { return std::pow(x, y); }},
    {"min", 2, [](double x, double y) { return std::min(x, y); }},
    {"max", 2, [](double x, double y) { return std::max(x, y); }},
    {"-", 1, [](double x, double) { return -x; }},
    {"abs", 1, [](double x, double) { return std::abs(x); }},
    {"floor", 1, [](double x, double) { return std::floor(x); }},
    {"ceil", 1, [](double x, double) { return std::ceil(x); }},
    {"round", 1, [](double x, double) { return std::floor(x + 0.5); }},
    {"sqrt", 1, [](double x, double) { return std::sqrt(x); }},
    {"log", 1, [](double x, double) { return std::log(x); }},
};

}  // namespace

Term calculate(Terms& terms, Term name, std::span<const Term> operands) {
  if (std::ranges::all_of(operands, [&](Term operand) { return terms.is_number(operand); })) {
    for (const NumericFunction& function : numeric_functions) {
      if (function.arity == operands.size() && function.name == terms.characters(name)) {
        return terms.number(
            function.apply(terms.value(operands.front()), terms.value(operands.back())));
      }
    }
  }
  return terms.make(name, operands, TermKind::Arithmetic);
}

}  // namespace doxa::bdi
