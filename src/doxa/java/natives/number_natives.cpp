#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "doxa/java/machine.hpp"
#include "doxa/java/natives/natives.hpp"
#include "doxa/java/numbers.hpp"

namespace doxa::java::natives {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Value new_ascii(Machine& machine, std::string_view text) {
  return Value::of_ref(machine.make_string(text));
}

template <typename Integer>
Value integer_digits(Machine& machine, Arguments arguments) {
  std::array<char, 65> buffer{};
  const char* const end =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                    static_cast<Integer>(arguments[0].as_long()), arguments[1].as_int())
          .ptr;
  return new_ascii(machine, {buffer.data(), end});
}

/// Before version 19 Java wrote more digits than needed for some numbers: large whole ones, powers
/// of two, whose lower neighbour is nearer than the upper, and subnormal ones.
template <typename Real>
void require_same_digits_in_every_java(Real value) {
  const Real size = std::abs(value);
  if (size == 0 || !std::isfinite(size) || size == std::numeric_limits<Real>::denorm_min()) {
    return;
  }
  int exponent = 0;
  const bool is_power_of_two = std::frexp(size, &exponent) == Real{0.5};
  const bool is_large = exponent > std::numeric_limits<Real>::digits + 1;
  if (std::isnormal(size) && !(is_power_of_two && (is_large || exponent < -22)) &&
      !(is_large && exponent < 88)) {
    return;
  }
  const std::string whole = fmt::format("{:.0f}", size);
  if (!is_large || whole.find_last_not_of('0') >= std::numeric_limits<Real>::digits10) {
    throw Unsupported(fmt::format("the digits of {}, which depend on the version of Java", value));
  }
}

Value double_digits(Machine& machine, Arguments arguments) {
  require_same_digits_in_every_java(arguments[0].as_double());
  return new_ascii(machine, double_text(arguments[0].as_double()));
}

Value float_digits(Machine& machine, Arguments arguments) {
  require_same_digits_in_every_java(arguments[0].as_float());
  return new_ascii(machine, float_text(arguments[0].as_float()));
}

template <std::string (*Convert)(double, std::size_t)>
Value rounded_digits(Machine& machine, Arguments arguments) {
  const double value = arguments[0].as_double();
  const auto precision = static_cast<std::size_t>(arguments[1].as_int());
  if (std::abs(value) > 1 || precision >= std::numeric_limits<double>::digits10) {
    require_same_digits_in_every_java(value);
  }
  return new_ascii(machine, Convert(value, precision));
}

/// Half to even, from the number's exact value.
Value exact_digits(Machine& machine, Arguments arguments) {
  return new_ascii(
      machine, fmt::format("{:.{}f}", std::abs(arguments[0].as_double()), arguments[1].as_int()));
}

template <typename Real>
double read_unsigned_real(std::string_view text) {
  if (text == "Infinity") {
    return std::numeric_limits<double>::infinity();
  }
  if (text.starts_with("0x") || text.starts_with("0X")) {
    throw Unsupported("parsing a hexadecimal floating-point number");
  }
  if (text.find_first_of("0123456789.") != 0) {
    return not_a_number;
  }
  text.remove_suffix(std::string_view("fFdD").find(text.back()) == std::string_view::npos ? 0 : 1);
  Real value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    return not_a_number;
  }
  if (error == std::errc::result_out_of_range) {
    throw Unsupported("parsing a floating-point number that is out of range");
  }
  return value;
}

Value read_real(Machine& machine, Arguments arguments) {
  const std::string whole = machine.utf8(arguments[0].as_ref());
  std::string_view text = whole;
  text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  const double size =
      arguments[1].as_bool() ? read_unsigned_real<float>(text) : read_unsigned_real<double>(text);
  return Value::of_double(whole.starts_with('-') ? -size : size);
}

Value same_bits(Machine& /*machine*/, Arguments arguments) {
  return arguments[0];
}

/// The interpreter keeps random numbers in the bits of NaNs, so a program may not choose those.
Value double_of_bits(Machine& /*machine*/, Arguments arguments) {
  return std::isnan(arguments[0].as_double()) ? Value::of_double(not_a_number) : arguments[0];
}

template <double (*Function)(double)>
Value of_one_double(Machine& /*machine*/, Arguments arguments) {
  return Value::of_double(Function(arguments[0].as_double()));
}

template <double (*Function)(double, double)>
Value of_two_doubles(Machine& /*machine*/, Arguments arguments) {
  return Value::of_double(Function(arguments[0].as_double(), arguments[1].as_double()));
}

/// C makes 1 of these cases.
double java_power(double base, double exponent) {
  return std::abs(base) == 1 && !std::isfinite(exponent) ? not_a_number : std::pow(base, exponent);
}

/// C's own can be further off than the one place that Java allows.
double cube_root(double x) {
  return static_cast<double>(std::cbrt(static_cast<long double>(x)));
}
double common_log(double x) {
  return static_cast<double>(std::log10(static_cast<long double>(x)));
}

}  // namespace

std::span<const Native> number_natives() {
  static constexpr auto methods = std::to_array<Native>({
      {"doxa.lang.Numbers.integerText", integer_digits<std::int64_t>},
      {"doxa.lang.Numbers.unsignedText", integer_digits<std::uint64_t>},
      {"doxa.lang.Numbers.fixedText", rounded_digits<fixed_text>},
      {"doxa.lang.Numbers.scientificText", rounded_digits<scientific_text>},
      {"doxa.lang.Numbers.exactText", exact_digits},
      {"doxa.lang.Numbers.readReal", read_real},
      {"java.lang.Double.digits", double_digits},
      {"java.lang.Double.bits", same_bits},
      {"java.lang.Double.longBitsToDouble", double_of_bits},
      {"java.lang.Float.digits", float_digits},
      {"java.lang.Float.bits", same_bits},
      {"java.lang.Float.intBitsToFloat", same_bits},
      {"java.lang.Math.sqrt", of_one_double<std::sqrt>},
      {"java.lang.Math.cbrt", of_one_double<cube_root>},
      {"java.lang.Math.sin", of_one_double<std::sin>},
      {"java.lang.Math.cos", of_one_double<std::cos>},
      {"java.lang.Math.tan", of_one_double<std::tan>},
      {"java.lang.Math.asin", of_one_double<std::asin>},
      {"java.lang.Math.acos", of_one_double<std::acos>},
      {"java.lang.Math.atan", of_one_double<std::atan>},
      {"java.lang.Math.sinh", of_one_double<std::sinh>},
      {"java.lang.Math.cosh", of_one_double<std::cosh>},
      {"java.lang.Math.tanh", of_one_double<std::tanh>},
      {"java.lang.Math.exp", of_one_double<std::exp>},
      {"java.lang.Math.expm1", of_one_double<std::expm1>},
      {"java.lang.Math.log", of_one_double<std::log>},
      {"java.lang.Math.log10", of_one_double<common_log>},
      {"java.lang.Math.log1p", of_one_double<std::log1p>},
      {"java.lang.Math.rint", of_one_double<std::nearbyint>},
      {"java.lang.Math.pow", of_two_doubles<java_power>},
      {"java.lang.Math.atan2", of_two_doubles<std::atan2>},
      {"java.lang.Math.hypot", of_two_doubles<std::hypot>},
  });
  return methods;
}

}  // namespace doxa::java::natives
