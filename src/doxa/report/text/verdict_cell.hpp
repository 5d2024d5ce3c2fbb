#pragma once

#include "doxa/evidence/data/report.hpp"
#include "doxa/report/text/table.hpp"

namespace doxa {

/// The answer in a word or a number: "violated", "yes", "0.81". Its scopes, and why it is vacuous,
/// follow in brackets.
Cell verdict_cell(const PropertyResult& result);

}  // namespace doxa
