#include "doxa/evidence/data/check_names.hpp"

namespace doxa {
namespace {

struct CheckWords {
  std::string_view name;
  std::string_view claim;
  std::string_view title;
};

const CheckWords& words_of_check(Check check) {
  static constexpr CheckWords all[] = {
      {"no-failed-goal", "no goal fails without a plan for its failure", "Failed goal"},
      {"no-missing-plan", "every goal finds a plan that applies", "Missing plan"},
      {"no-unknown-action", "every action that is tried is implemented", "Unknown action"},
      {"no-exception", "no Java code throws an exception that it does not catch", "Exception"},
      {"no-lost-message", "every message goes to an agent that can take it", "Lost message"},
      {"nobody-stuck", "no intention waits for ever", "Stuck"},
      {"no-race", "the final beliefs do not depend on the order of steps", "Race"}};
  static_assert(std::size(all) == std::size(all_checks));
  return all[static_cast<int>(check)];
}

}  // namespace

std::string_view to_string(Check check) {
  return words_of_check(check).name;
}

std::string_view claim_of(Check check) {
  return words_of_check(check).claim;
}

std::string_view title_of(Check check) {
  return words_of_check(check).title;
}

}  // namespace doxa
