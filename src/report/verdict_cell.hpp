#pragma once

#include "doxa/report/result.hpp"
#include "doxa/report/table.hpp"

namespace doxa {

/// The answer in a word or a number: "violated", "yes", "0.81". Its scopes, and why it is vacuous,
/// follow in brackets.
Cell verdict_cell(const PropertyResult& result);

}  // namespace doxa
