#include "doxa/lang/bdi/terms/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace doxa::bdi {
namespace {

struct NumericFunction {
  std::string_view name;
  std::size_t arity;
  double (*apply)(double first, double last);
};

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Java rounds to a long.
double round_as_java(double x) {
  const double below = std::floor(x);
  return std::isnan(x) ? 0 : std::clamp(x - below < 0.5 ? below : below + 1, -0x1p63, 0x1p63);
}

double power_as_java(double x, double y) {
  return std::abs(x) == 1 && !std::isfinite(y) ? not_a_number : std::pow(x, y);
}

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
    {"math.abs", 1, [](double x, double) { return std::abs(x); }},
    {"math.floor", 1, [](double x, double) { return std::floor(x); }},
    {"math.ceil", 1, [](double x, double) { return std::ceil(x); }},
    {"math.round", 1, [](double x, double) { return round_as_java(x); }},
    {"math.sqrt", 1, [](double x, double) { return std::sqrt(x); }},
    {"math.log", 1, [](double x, double) { return std::log(x); }},
    {"math.pow", 2, power_as_java},
    {"math.min", 2, [](double x, double y) { return std::isnan(y) ? y : std::min(x, y); }},
    {"math.max", 2, [](double x, double y) { return std::isnan(y) ? y : std::max(x, y); }},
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

bool hangs_on_sign_of_zero(const Terms& terms, Term value, std::span<const Term> operands) {
  const auto is_zero = [&](Term each) { return terms.is_number(each) && terms.value(each) == 0; };
  const auto is_infinite = [&](Term each) {
    return terms.is_number(each) && std::isinf(terms.value(each));
  };
  return is_infinite(value) && operands.size() == 2 && std::ranges::any_of(operands, is_zero) &&
         std::ranges::none_of(operands, is_infinite);
}

}  // namespace doxa::bdi
