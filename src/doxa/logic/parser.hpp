#pragma once

#include "doxa/logic/formula.hpp"
#include "doxa/logic/vocabulary.hpp"

namespace doxa {

/// Reads `text` as one formula in doxa's syntax. The result may be a path formula; the operands of
/// knowledge and CTL operators are made state formulas. Throws InputError.
Formula parse_formula(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics);

/// One X, F, G or U over state formulas.
bool is_simple_path(const Formula& path);
/// The value of "0.95" or "1/3", if `text` is such a number.
std::optional<double> threshold_value(const std::string& text);

}  // namespace doxa
