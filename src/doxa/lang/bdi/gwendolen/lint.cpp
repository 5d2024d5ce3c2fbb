#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "doxa/lang/bdi/gwendolen/program.hpp"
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

}  // namespace

void warn_of_unplanned_goals(const Program& program, Terms& terms, Diagnostics& diagnostics) {
  const Names& names = program.names;
  const auto key_of = [&](Term goal) {
    const Term content = terms.argument(goal, 0);
    return terms.is_variable(content) ? no_term : terms.name(content);
  };
  std::unordered_map<Term, std::vector<Term>> planned;  // By name; no_term for variables.
  for (const Plan& plan : program.plans) {
    if (terms.name(plan.trigger) == names.post) {
      const Term goal = terms.argument(plan.trigger, 0);
      planned[key_of(goal)].push_back(goal);
    }
  }
  const auto matches_any = [&](Term term, const std::vector<Term>& others) {
    return std::ranges::any_of(others, [&](Term other) { return could_match(terms, term, other); });
  };
  const auto is_planned = [&](Term goal) {
    return matches_any(goal, planned[key_of(goal)]) || matches_any(goal, planned[no_term]);
  };
  const auto check = [&](Term goal, const Location& where) {
    const Term content = terms.argument(goal, 0);
    const bool achieves = terms.name(goal) == names.achieve;
    if (terms.is_variable(content) || is_planned(goal) ||
        (achieves && matches_any(content, program.beliefs))) {
      return;
    }
    const Term other_kind = achieves ? names.perform : names.achieve;
    diagnostics.warning(
        Diag::Suspicious, where,
        fmt::format("{} has no plan for the goal {} [{}]", program.name,
                    signature_of(terms, content), text_of(terms, terms.name(goal))),
        is_planned(terms.make(other_kind, {content}))
            ? fmt::format("it has one for the same goal with [{}]", text_of(terms, other_kind))
            : "an agent that is stuck on a goal never sleeps, and can starve the others");
  };
  for (const InitialGoal& initial : program.goals) {
    check(initial.goal, initial.location);
  }
  for_each_deed(program, terms, [&](Term deed, const Location& where) {
    if (terms.name(deed) == names.post) {
      check(terms.argument(deed, 0), where);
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
