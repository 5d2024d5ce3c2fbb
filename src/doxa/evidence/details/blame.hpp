#pragma once

#include "doxa/evidence/check/submodel.hpp"

namespace doxa {

/// A requirement as a tree of parts. With a submodel of `traces`, the parts that lead to `value` at
/// the start are marked, and they and their operands have their values along each trace.
RequirementPart requirement_tree(const Formula& formula, bool value,
                                 const std::vector<Trace>& traces, Submodel* submodel);

}  // namespace doxa
