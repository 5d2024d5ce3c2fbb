// The checks that a language can build in, for a user who gives no property, and what they find.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "doxa/model/evidence.hpp"

namespace doxa {

/// The first five look for the Mishap of that name. The words are in evidence/data/check_names.
enum class Check { FailedGoal, NoPlan, UnknownAction, Exception, LostMessage, Stuck, Race };

inline constexpr Check all_checks[] = {Check::FailedGoal, Check::NoPlan,      Check::UnknownAction,
                                       Check::Exception,  Check::LostMessage, Check::Stuck,
                                       Check::Race};

/// Whether it looks for a Mishap.
inline bool is_of_a_step(Check check) {
  return check < Check::Stuck;
}

/// One way in which a check is violated.
struct Defect {
  Check check = Check::FailedGoal;
  std::string agent;  ///< Empty for a race.
  std::string text;   ///< A sentence, with the values of one run.
  std::string hint;
  Location location;
  /// Keys for what it is about, such as a place in one program, free of values and interned ids.
  std::vector<std::string> subjects;

  /// Whether both come of one mistake, and so are told as one.
  bool is_like(const Defect& other) const {
    return check == other.check &&
           std::ranges::find_first_of(subjects, other.subjects) != subjects.end();
  }
};

/// A defect with its evidence. A mishap is in the last step of its path, or in the start if there
/// is no step. A wait lasts for ever from the last state on. A race has two paths, which part by
/// the order of steps and settle in different outcomes.
struct Sighting {
  Defect defect;
  std::vector<Path> paths;
};

}  // namespace doxa
