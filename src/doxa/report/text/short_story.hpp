// A run cut down to the last few steps that bear on one thing. A verbose style tells all its steps.
#pragma once

#include <string>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa {

/// "bob.asl:7"; empty for nowhere.
std::string short_place(const Place& place);

/// What leads to its last step.
std::string story_of_end(const Trace& trace, const TextStyle& style);
/// What leads to the step at position `start`, and what those do next to whom it writes.
std::string story_of_wait(const Trace& trace, const std::string& agent, std::size_t start,
                          const TextStyle& style);
/// What leads to the steps at position `shared`, where two runs part.
std::string story_before(const Trace& one, const Trace& other, std::size_t shared,
                         const TextStyle& style);
/// The step at position `shared`, and what leads from there to the facts that differ.
std::string story_after(const Trace& trace, std::size_t shared,
                        const std::vector<Change>& differences, const TextStyle& style);

}  // namespace doxa
