// A call that draws a whole grid at random has too many runs to list. A few of them are followed
// all the same, so that there is something to search, and the rest is one ending that cuts the
// search off. So what is found is real, and nothing is proved. The runs depend only on the heap,
// so that another process finds them again.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/random.hpp"
#include "doxa/java/calls/call_explorer.hpp"
#include "doxa/java/limits.hpp"

namespace doxa::java {
namespace {

// Twice on the way, runs are drawn to see whether listing the rest is hopeless. Early on it is if a
// few all end differently, and none is as likely as so many tosses of a coin.
constexpr std::size_t early_branches = 512;
constexpr double hopeless_bits = 64;
// Once this part of a limit is used, the birthday paradox tells: if the endings were few enough to
// be listed, sqrt(8 * that many) runs would repeat one, 98 times in 100.
constexpr std::size_t part_of_limit = 16;
constexpr std::int64_t choice_cost = 500;  ///< In instructions.

/// Adds the information in the draw to `bits`.
std::uint32_t draw(const Halt& choice, Random& random, double& bits) {
  if (choice.weights.empty()) {
    return random.below(choice.options);
  }
  const double total = std::accumulate(choice.weights.begin(), choice.weights.end(), 0.0);
  double ticket = total * std::ldexp(static_cast<double>(random.next() >> 11), -53);
  std::uint32_t chosen = 0;
  for (std::uint32_t option = 0; option < choice.options && ticket >= 0; ++option) {
    chosen = choice.weights[option] > 0 ? option : chosen;
    ticket -= choice.weights[option];
  }
  bits += std::log2(total / choice.weights[chosen]);
  return chosen;
}

}  // namespace

bool CallExplorer::ends_differently(std::size_t runs, double least_bits) {
  std::set<std::pair<std::uint64_t, std::uint64_t>> ends;
  std::int64_t work = 0;
  bool is_new = true;
  sample([&](const Ending& ending, const Cost& cost) {
    is_new = cost.bits >= least_bits &&
             ends.emplace(hash_words(words_.data(), words_.size()), ending.halt.result.bits).second;
    work += cost.instructions;
    // Runs that are too long to be drawn are too long to be listed.
    const bool is_tired = ends.size() >= call_samples && work > max_call_instructions / 8;
    return is_new && ends.size() < runs && !is_tired;
  });
  return is_new;
}

void CallExplorer::check_breadth(const Halt& choice) {
  const std::size_t branches = graph_.nodes.size();
  const auto has_used = [&](std::size_t part) {
    return branches >= max_call_branches / part || copied_words_ > max_call_words / part ||
           std::cmp_greater(instructions_, max_call_instructions / part);
  };
  bool is_hopeless = has_used(1);
  if (!is_hopeless && forecasts_ == 0 && (branches >= early_branches || has_used(part_of_limit))) {
    ++forecasts_;
    is_hopeless = ends_differently(call_samples, hopeless_bits);
  }
  if (!is_hopeless && forecasts_ == 1 && has_used(part_of_limit)) {
    ++forecasts_;
    const auto runs = static_cast<std::size_t>(std::sqrt(8 * part_of_limit * branches));
    is_hopeless = ends_differently(runs, 0.0);
  }
  const std::string excess =
      choice.weights.empty() && choice.options > max_free_options
          ? fmt::format("more than {} things can happen at once", max_free_options)
      : is_hopeless ? "one call has too many outcomes"
                    : "";
  if (!excess.empty()) {
    is_too_broad_ = true;
    limit_ = {.kind = Halt::Kind::Limit,
              .message = fmt::format("{}, so only {} are tried", excess, call_samples),
              .location = choice.location};
  }
}

void CallExplorer::sample(const std::function<bool(Ending&, const Cost&)>& take) {
  BudgetScope::check();
  Machine first = fresh_;
  std::string portable;
  if (origin_ != fresh_heap) {
    heaps_.copy(origin_, words_);
    first.restore(words_);
    portable = Machine::to_text(program_, words_);
  }
  first.call(method_, arguments_);
  Random random(hash_bytes(portable.data(), portable.size()));
  Machine machine = first;
  for (bool wants_more = true; wants_more; machine = first) {
    Ending ending;
    Cost cost;
    machine.record(records_ && is_too_broad_ ? &ending.events : nullptr);
    for (ending.halt = machine.run(); ending.halt.kind == Halt::Kind::Choice;) {
      machine.choose(draw(ending.halt, random, cost.bits));
      cost.instructions += choice_cost;
      ending.halt = machine.run();
    }
    ending.warnings = machine.warnings();
    words_.clear();
    if (ending.halt.kind == Halt::Kind::Returned) {
      machine.snapshot(words_);
    }
    cost.instructions += first.instructions_left() - machine.instructions_left();
    wants_more = take(ending, cost);
  }
}

std::vector<Ending> CallExplorer::sampled_endings() {
  std::vector<Ending> all;
  sample([&](Ending& ending, const Cost& /*cost*/) {
    if (ending.halt.kind == Halt::Kind::Returned) {
      ending.heap = heaps_.intern(words_, origin_);
    }
    all.push_back(std::move(ending));
    return all.size() < call_samples;
  });
  all.push_back({.halt = *limit_});
  // With weights, since a free choice in a thread's step would be taken for a race.
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    all[index].decisions = {{index, 1}};
  }
  return all;
}

}  // namespace doxa::java
