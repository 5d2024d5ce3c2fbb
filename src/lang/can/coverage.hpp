#pragma once

#include <vector>

#include "doxa/lang/can/rules.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::can {

/// What was seen to happen in a search.
class Coverage {
 public:
  explicit Coverage(const Terms& terms);

  void record(Word intention, const Step& step);
  void merge(const Coverage& other);

  /// By plan.
  std::vector<bool> chosen_plans() const;
  /// Unless the search was `complete`, only what was seen is claimed.
  std::vector<Finding> findings(bool complete) const;

 private:
  const Terms& terms_;
  std::vector<bool> selected_;   ///< By plan.
  std::vector<bool> executed_;   ///< By action.
  std::vector<bool> succeeded_;  ///< By event, as is the next.
  std::vector<bool> failed_;
};

}  // namespace doxa::can
