#pragma once

// What an agent language tells the report of its plans, and of those that were chosen.

#include <map>
#include <mutex>
#include <set>

#include "doxa/model/plan_library.hpp"

namespace doxa::bdi {

/// The plans that have been chosen, by their locations. Safe to share between threads.
class PlanLog {
 public:
  void add(const Location& plan);
  bool contains(const Location& plan) const;

 private:
  mutable std::mutex mutex_;
  std::set<std::pair<const Source*, std::uint32_t>> chosen_;
};

/// Builds a library from goals that are known by their names.
class PlanLibraryBuilder {
 public:
  void add_initial_goal(const std::string& name);
  /// `written` is the plan's whole text, and starts where the location given to the log does.
  void add_plan(const std::string& goal, const Location& written,
                const std::vector<std::string>& subgoals);
  PlanLibrary finish() && { return std::move(library_); }

 private:
  std::size_t position_of(const std::string& goal);

  PlanLibrary library_;
  std::map<std::string, std::size_t> positions_;
};

/// Adds what `log` has seen to the library of one agent, and that to `all`. Agents that run the
/// same text share an entry.
void add_library(PlanLibrary library, const PlanLog& log, std::vector<PlanLibrary>& all);

}  // namespace doxa::bdi
