// Finds the plans that never return, since the frames below one of those can be folded. A wrong
// answer here can only cost states, or make a verdict unknown: see tail_calls.cpp.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/gwendolen/program.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {
namespace {

class CallGraph {
 public:
  CallGraph(const Program& program, Terms& terms)
      : program_(program), names_(program.names), terms_(terms) {}

  /// The greatest set of plans that each perform a goal whose plans are all in the set.
  std::vector<bool> endless_plans() const {
    const auto performed = transformed(program_.plans, [&](const Plan& plan) {
      const auto performs = [&](Term deed) {
        return terms_.name(deed) == names_.post &&
               terms_.name(terms_.argument(deed, 0)) == names_.perform;
      };
      return transformed(filtered(terms_.elements(plan.body), performs),
                         [&](Term deed) { return plans_for(deed); });
    });
    std::vector<bool> endless(program_.plans.size(), true);
    const auto never_return = [&](const std::vector<std::size_t>& plans) {
      return !plans.empty() &&
             std::ranges::all_of(plans, [&](std::size_t i) { return endless[i]; });
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (std::size_t i = 0; i < endless.size(); ++i) {
        if (endless[i] && std::ranges::none_of(performed[i], never_return)) {
          endless[i] = false;
          has_changed = true;
        }
      }
    }
    return endless;
  }

  /// A plan for a belief or a message can start any number of intentions.
  bool may_wait_together() const {
    std::size_t waiters = 0;
    for (const InitialGoal& initial : program_.goals) {
      waiters += leads_to_wait(plans_for(terms_.make(names_.post, {initial.goal}))) ? 1 : 0;
    }
    const auto is_no_subgoal = [&](std::size_t i) {
      return terms_.name(program_.plans[i].trigger) != names_.post;
    };
    return waiters > 1 || leads_to_wait(filtered(all_plans(), is_no_subgoal));
  }

 private:
  std::vector<std::size_t> all_plans() const {
    return indices_below<std::size_t>(program_.plans.size());
  }

  std::vector<std::size_t> plans_for(Term event) const {
    return filtered(all_plans(), [&](std::size_t i) {
      return could_match(terms_, program_.plans[i].trigger, event);
    });
  }

  bool leads_to_wait(std::vector<std::size_t> open) const {
    std::vector<bool> is_seen(program_.plans.size());
    while (!open.empty()) {
      const std::size_t next = open.back();
      open.pop_back();
      if (is_seen[next]) {
        continue;
      }
      is_seen[next] = true;
      for (const Term deed : terms_.elements(program_.plans[next].body)) {
        const Term name = terms_.name(deed);
        if (name == names_.wait || name == names_.wait_not) {
          return true;
        }
        if (name == names_.post) {
          append_all(open, plans_for(deed));
        }
      }
    }
    return false;
  }

  const Program& program_;
  const Names& names_;
  Terms& terms_;
};

/// Enough to outrank most intentions that do not loop.
constexpr std::size_t frames_for_ranking = 12;

}  // namespace

void find_endless_plans(Program& program, Terms& terms) {
  const CallGraph graph(program, terms);
  const std::vector<bool> endless = graph.endless_plans();
  for (std::size_t i = 0; i < endless.size(); ++i) {
    program.plans[i].is_endless = endless[i];
  }
  program.whole_frames =
      contains(endless, true) && graph.may_wait_together() ? frames_for_ranking : 0;
}

}  // namespace doxa::bdi::gwendolen
