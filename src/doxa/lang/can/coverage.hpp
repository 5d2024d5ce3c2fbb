#pragma once

#include <vector>

#include "doxa/lang/can/rules.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa::can {

/// Numbers what may be seen to happen: a plan is chosen, an action is carried out, and an event
/// that is an intention succeeds or fails.
class Probes {
 public:
  explicit Probes(const Program& program) : program_(program) {}

  static std::size_t plan(std::size_t index) { return index; }
  std::size_t action(std::size_t index) const { return program_.plans.size() + index; }
  std::size_t success(std::size_t event) const {
    return action(program_.actions.size()) + (2 * event);
  }
  std::size_t failure(std::size_t event) const { return success(event) + 1; }
  std::size_t size() const { return success(program_.events.size()); }

 private:
  const Program& program_;
};

/// What was seen to happen in a search.
class Coverage {
 public:
  explicit Coverage(const Terms& terms)
      : terms_(terms), probes_(terms.program), seen_(probes_.size()) {}

  void record(Word intention, const Step& step);
  void merge(std::span<const Truth> reached);

  /// For each probe. Unless the search was `complete`, only what was seen is claimed.
  std::vector<Truth> reached(bool complete) const;

 private:
  const Terms& terms_;
  Probes probes_;
  std::vector<bool> seen_;
};

/// By plan.
std::vector<Truth> chosen_plans(const Terms& terms, std::span<const Truth> reached);
std::vector<Finding> findings_of(const Terms& terms, std::span<const Truth> reached);

}  // namespace doxa::can
