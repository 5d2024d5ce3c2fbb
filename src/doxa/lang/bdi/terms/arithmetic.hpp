#pragma once

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// The value of the function `name`, if it is known and all its operands are numbers; otherwise the
/// Arithmetic term that will be tried again later. Numbers are doubles, so 1 / 0 is Infinity.
/// Known: + - * / % ** div mod min max, and with one operand - abs floor ceil round sqrt log.
/// With `math.` before them, those from min on and `pow` are Java's.
Term calculate(Terms& terms, Term name, std::span<const Term> operands);

/// Whether a zero among two operands has made the value infinite. Java's zero has a sign, which
/// shows only then; a term's has none.
bool hangs_on_sign_of_zero(const Terms& terms, Term value, std::span<const Term> operands);

}  // namespace doxa::bdi
