// Rivest's greedy construction of a decision list. Each round takes the option that is least often
// passed over, adds conditions until its rule is wrong nowhere, and sets aside what the rule
// covers.

#include "doxa/evidence/strategy/decision_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

using Decisions = std::vector<const Decision*>;
using FactList = std::vector<std::string> Decision::*;

struct RuleCondition {
  FactList list = nullptr;
  std::string_view fact;
  bool is_present = true;

  bool holds_in(const Decision& decision) const {
    return contains(decision.*list, fact) == is_present;
  }
};

std::string_view least_disputed_option(const Decisions& open) {
  struct Tally {
    std::size_t passed_over = 0;
    std::size_t taken = 0;
  };
  std::map<std::string_view, Tally> tallies;
  for (const Decision* decision : open) {
    for (const std::string& option : decision->options) {
      ++(option == decision->chosen ? tallies[option].taken : tallies[option].passed_over);
    }
  }
  const auto dispute = [&](const Decision* decision) {
    const Tally& tally = tallies[decision->chosen];
    return static_cast<double>(tally.passed_over) / static_cast<double>(tally.taken);
  };
  return std::ranges::min(open, {}, dispute)->chosen;
}

/// Of the conditions that the first of `right` meets and some of `wrong` do not, the one that
/// leaves the greatest share of right decisions. Its list is null if there is none.
RuleCondition best_condition(FactList list, const Decisions& right, const Decisions& wrong) {
  std::map<std::string_view, std::pair<std::size_t, std::size_t>> counts;
  std::vector<std::string_view> facts;  // In the model's order, which puts the plainer ones first.
  for (const Decisions* side : {&right, &wrong}) {
    for (const Decision* decision : *side) {
      for (const std::string_view fact :
           std::set<std::string_view>((decision->*list).begin(), (decision->*list).end())) {
        if (!counts.contains(fact)) {
          facts.push_back(fact);
        }
        ++(side == &right ? counts[fact].first : counts[fact].second);
      }
    }
  }
  RuleCondition best;
  std::pair<double, std::size_t> best_score{0, 0};
  for (const std::string_view fact : facts) {
    const bool is_present = RuleCondition{list, fact}.holds_in(*right.front());
    const auto [in_right, in_wrong] = counts[fact];
    const std::size_t kept = is_present ? in_right : right.size() - in_right;
    const std::size_t spoilt = is_present ? in_wrong : wrong.size() - in_wrong;
    const std::pair score{static_cast<double>(kept) / static_cast<double>(kept + spoilt), kept};
    if (spoilt < wrong.size() && score > best_score) {
      best = {list, fact, is_present};
      best_score = score;
    }
  }
  return best;
}

}  // namespace

std::vector<std::string> decision_list(const std::vector<Decision>& decisions, Budget& budget) {
  Decisions open;
  for (const Decision& decision : decisions) {
    open.push_back(&decision);
  }
  std::vector<std::string> rules{
      "where there is a choice, the first rule that can be followed decides"};
  while (!open.empty()) {
    budget.check();
    const std::string_view option = least_disputed_option(open);
    Decisions right;
    Decisions wrong;
    for (const Decision* decision : open) {
      if (contains(decision->options, option)) {
        (decision->chosen == option ? right : wrong).push_back(decision);
      }
    }
    std::string conditions;
    while (!wrong.empty()) {
      RuleCondition condition = best_condition(&Decision::facts, right, wrong);
      condition = condition.list ? condition : best_condition(&Decision::memories, right, wrong);
      if (condition.list == nullptr) {
        throw InternalError("a strategy decides differently in states that look the same");
      }
      const auto fails = [&](const Decision* decision) { return !condition.holds_in(*decision); };
      std::erase_if(right, fails);
      std::erase_if(wrong, fails);
      conditions += fmt::format("{}{}{}", conditions.empty() ? "if " : " and ",
                                condition.is_present ? "" : "not ", condition.fact);
    }
    rules.push_back(fmt::format("{}. {}{}{}", rules.size(), conditions,
                                conditions.empty() ? "" : ", ", option));
    std::erase_if(open, [&](const Decision* decision) {
      return std::ranges::binary_search(right, decision);
    });
  }
  return rules;
}

}  // namespace doxa
