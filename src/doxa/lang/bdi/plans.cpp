#include "doxa/lang/bdi/plans.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi {
namespace {

bool is_same_plan(const PlanLibrary::Plan& left, const PlanLibrary::Plan& right) {
  return left.location.offset == right.location.offset &&
         left.location.source->name() == right.location.source->name();
}

bool is_same_goal(const PlanLibrary::Goal& left, const PlanLibrary::Goal& right) {
  return left.name == right.name && std::ranges::equal(left.plans, right.plans, is_same_plan);
}

}  // namespace

void PlanLog::add(const Location& plan) {
  const std::lock_guard lock(mutex_);
  chosen_.insert({plan.source, plan.offset});
}

bool PlanLog::contains(const Location& plan) const {
  const std::lock_guard lock(mutex_);
  return chosen_.contains({plan.source, plan.offset});
}

std::size_t PlanLibraryBuilder::position_of(const std::string& goal) {
  const auto [entry, is_new] = positions_.emplace(goal, library_.goals.size());
  if (is_new) {
    library_.goals.push_back({goal});
  }
  return entry->second;
}

void PlanLibraryBuilder::add_initial_goal(const std::string& name) {
  const std::size_t position = position_of(name);
  library_.goals[position].is_initial = true;
}

void PlanLibraryBuilder::add_plan(const std::string& goal, const Location& written,
                                  const std::vector<std::string>& subgoals) {
  const std::size_t position = position_of(goal);
  PlanLibrary::Plan plan{std::string(written.text()), written};
  for (const std::string& subgoal : subgoals) {
    plan.subgoals.push_back(position_of(subgoal));
  }
  library_.goals[position].plans.push_back(std::move(plan));
}

void add_library(PlanLibrary library, const PlanLog& log, std::vector<PlanLibrary>& all) {
  auto entry = std::ranges::find_if(all, [&](const PlanLibrary& other) {
    return std::ranges::equal(other.goals, library.goals, is_same_goal);
  });
  if (entry == all.end()) {
    entry = all.insert(entry, {{}, library.goals});
  }
  append_all(entry->agents, library.agents);
  for (std::size_t goal = 0; goal < library.goals.size(); ++goal) {
    PlanLibrary::Goal& shared = entry->goals[goal];
    shared.is_initial = shared.is_initial || library.goals[goal].is_initial;
    for (std::size_t plan = 0; plan < shared.plans.size(); ++plan) {
      if (log.contains(library.goals[goal].plans[plan].location)) {
        shared.plans[plan].was_chosen = true;
      }
    }
  }
}

}  // namespace doxa::bdi
