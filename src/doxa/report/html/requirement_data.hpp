#pragma once

#include "doxa/evidence/check/valuation.hpp"
#include "doxa/model/answer.hpp"
#include "doxa/report/html/data.hpp"

namespace doxa::html {

/// A requirement as a tree of parts, cut short if it is large. With `values`, the parts that lead
/// to the verdict are marked, and they and their operands have their values along each trace.
Data requirement_data(const Formula& formula, Verdict verdict, EvidenceValues* values);

}  // namespace doxa::html
