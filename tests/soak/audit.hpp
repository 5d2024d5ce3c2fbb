#pragma once

#include "soak/trials.hpp"

namespace doxa::soak {

/// Something that a trial got wrong.
struct Flaw {
  std::string kind;  ///< Stays the same while a sample shrinks.
  std::string detail;
};

/// How often each thing was seen, by name.
using Tally = std::map<std::string, std::size_t>;

/// Runs the trial, and holds all that it reports against the reference: verdicts, values, evidence,
/// counts and warnings. Returns the first flaw.
std::optional<Flaw> audit(const Sample& sample, Reference& reference, const Trial& trial,
                          Tally& tally);

}  // namespace doxa::soak
