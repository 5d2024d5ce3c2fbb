#include "doxa/lang/bdi/gwendolen/lint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::gwendolen {
namespace {

template <typename Visit>
void for_each_deed(const Program& program, const Terms& terms, const Visit& visit) {
  for (const Plan& plan : program.plans) {
    const std::vector<Term> deeds = terms.elements(plan.body);
    for (std::size_t i = 0; i < deeds.size(); ++i) {
      visit(deeds[i], plan.deed_locations[i]);
    }
  }
}

class GoalLint {
 public:
  GoalLint(const Program& program, Terms& terms)
      : program_(program), names_(program.names), terms_(terms) {
    for (const Plan& plan : program.plans) {
      if (terms.name(plan.trigger) == names_.post) {
        const Term goal = terms.argument(plan.trigger, 0);
        planned_[key_of(goal)].push_back(goal);
      }
    }
  }

  void check(Term goal, const Location& where, Diagnostics& diagnostics) {
    const Term content = terms_.argument(goal, 0);
    if (terms_.is_variable(content) || is_planned(goal) || is_believed_at_start(goal)) {
      return;
    }
    const Term other_kind = terms_.name(goal) == names_.achieve ? names_.perform : names_.achieve;
    diagnostics.warning(
        Diag::Suspicious, where,
        fmt::format("{} has no plan for the goal {} [{}]", program_.name,
                    signature_of(terms_, content), text_of(terms_, terms_.name(goal))),
        is_planned(terms_.make(other_kind, {content}))
            ? fmt::format("it has one for the same goal with [{}]", text_of(terms_, other_kind))
            : "an agent that is stuck on a goal never sleeps, and can starve the others");
  }

 private:
  Term key_of(Term goal) const {
    const Term content = terms_.argument(goal, 0);
    return terms_.is_variable(content) ? no_term : terms_.name(content);
  }

  bool is_planned(Term goal) {
    const auto matches = [&](Term trigger) { return could_match(terms_, goal, trigger); };
    return std::ranges::any_of(planned_[key_of(goal)], matches) ||
           std::ranges::any_of(planned_[no_term], matches);
  }

  bool is_believed_at_start(Term goal) const {
    return terms_.name(goal) == names_.achieve &&
           std::ranges::any_of(program_.beliefs, [&](Term belief) {
             return could_match(terms_, terms_.argument(goal, 0), belief);
           });
  }

  const Program& program_;
  const Names& names_;
  Terms& terms_;
  std::unordered_map<Term, std::vector<Term>> planned_;  ///< By name; no_term for variables.
};

}  // namespace

void warn_of_unplanned_goals(const Program& program, Terms& terms, Diagnostics& diagnostics) {
  GoalLint lint(program, terms);
  for (const InitialGoal& initial : program.goals) {
    lint.check(initial.goal, initial.location, diagnostics);
  }
  for_each_deed(program, terms, [&](Term deed, const Location& where) {
    if (terms.name(deed) == program.names.post) {
      lint.check(terms.argument(deed, 0), where, diagnostics);
    }
  });
}

std::vector<Mention> mentions_in(const Program& program, const Terms& terms) {
  std::vector<Mention> mentions;
  for_each_deed(program, terms, [&](Term deed, const Location& where) {
    if (terms.name(deed) == program.names.act) {
      mentions.push_back({Mention::Kind::Action, terms.argument(deed, 0), where});
    } else if (terms.name(deed) == program.names.send) {
      mentions.push_back({Mention::Kind::Receiver, terms.argument(deed, 0), where});
    }
  });
  return mentions;
}

}  // namespace doxa::bdi::gwendolen
