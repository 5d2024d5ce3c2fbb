#pragma once

// The further searches that a true formula needs before a check may pass. Whichever engine gave the
// verdicts, any may serve here.

#include "doxa/driver/attempt.hpp"

namespace doxa {

/// Marks each property as vacuous that holds while one of its strict readings does not.
void check_strict_readings(const Job& job);

/// If all else lets the check pass, seeks the faults and overflows that the engines may have left
/// unseen, and adds them to the board. Returns why some may still be unseen; empty if none is.
std::string survey_hazards(const Job& job);

}  // namespace doxa
