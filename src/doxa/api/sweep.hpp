#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "doxa/api/load.hpp"

namespace doxa {

/// One value for each parameter that was given several.
using SweepPoint = std::map<std::string, std::int64_t>;

/// Every combination of the parameters that are given as "2..8" or "2,4,8", the last name varying
/// fastest. Without such a parameter, one empty point. Throws InputError.
std::vector<SweepPoint> sweep_points(const std::map<std::string, std::string>& parameters);

ModelRequest request_at(ModelRequest request, const SweepPoint& point);
/// "k=1, n=3", then the model's own label if it has one.
std::string label_at(const SweepPoint& point, const std::string& own_label = {});

/// Gathers the reports of the points into one.
class Sweep {
 public:
  /// `parameters` are as the user gave them, with their ranges.
  explicit Sweep(std::map<std::string, std::string> parameters)
      : parameters_(std::move(parameters)) {}

  void add(const SweepPoint& point, Report part, double seconds);
  /// Adds a point that a limit left no time for. It has the properties of the last one, all
  /// unknown.
  void skip(const SweepPoint& point, const Reason& reason);
  /// A diagnostic that only some points gave says which.
  Report finish(double seconds);

 private:
  void append(RunResult run, const SweepPoint& point);

  std::map<std::string, std::string> parameters_;
  Report whole_;
  std::size_t points_visited_ = 0;
  std::vector<std::vector<std::string>> points_by_diagnostic_;
  std::vector<RunResult> blank_runs_;  ///< Those of the last point, without their answers.
};

}  // namespace doxa
