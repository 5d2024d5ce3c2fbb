#pragma once

// The formulas that say how many of some others are true.

#include <functional>

#include "doxa/logic/agents/ranges.hpp"

namespace doxa {

/// With no constant left under a connective, as `r != s` leaves them behind.
Formula without_constants(const Formula& formula);

/// One atom, called `text`, if the operands are propositional. Otherwise it lists their
/// combinations, and tells `charge` of the size of each first.
Formula at_least(std::int64_t least, std::vector<Formula> operands, std::string text,
                 AgentRanges& ranges, const std::function<void(std::size_t)>& charge);

/// With a marked conjunction of its operands in place of each count atom. That means something
/// else, but the operands have the polarity that they have in the count.
Formula with_counts_opened(const Formula& formula, const AgentRanges& ranges);
/// The way back, also after operands have been rewritten.
Formula with_counts_closed(const Formula& formula, AgentRanges& ranges);

}  // namespace doxa
