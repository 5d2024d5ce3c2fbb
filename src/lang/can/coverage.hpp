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

  /// True if terms of different events coincided in a way that leaves a finding open. It never is
  /// where intentions are tagged.
  bool is_ambiguous() const;
  std::vector<Finding> findings(bool complete) const;

 private:
  bool is_bound_to_succeed(Word term) const;
  Truth can_end(Word event, const std::vector<bool>& endings, bool complete) const;
  /// For each plan, whether it was selected.
  std::vector<Truth> selections() const;

  const Terms& terms_;
  std::vector<bool> posted_;
  std::vector<bool> selected_;  ///< By slot.
  std::vector<bool> executed_;
  // By origin, and then for a term that does not give its origin away.
  std::vector<bool> succeeded_;
  std::vector<bool> failed_;
};

}  // namespace doxa::can
