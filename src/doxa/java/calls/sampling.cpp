// A call that draws a whole grid at random has too many runs to list. A few of them are followed
// all the same, so that there is something to search, and the rest is one ending that cuts the
// search off. So what is found is real, and nothing is proved. The runs depend only on the heap,
// so that another process finds them again.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/random.hpp"
#include "doxa/java/calls/call_explorer.hpp"
#include "doxa/java/limits.hpp"

namespace doxa::java {
namespace {

/// After so many branches, runs are drawn to see whether listing the rest is hopeless. It is if
/// they all end differently, and none is as likely as so many tosses of a coin. The second test
/// rests on the birthday paradox alone: fewer endings than the limit allows would almost surely
/// repeat.
struct Forecast {
  std::size_t branches;
  std::size_t runs;
  double bits;
};
constexpr Forecast forecasts[] = {{512, call_samples, 64}, {8192, 1024, 0}};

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

void CallExplorer::check_breadth(const Halt& choice) {
  std::string excess;
  if (choice.weights.empty() && choice.options > max_free_options) {
    excess = fmt::format("more than {} things can happen at once", max_free_options);
  } else if (graph_.nodes.size() >= max_call_branches || instructions_ > max_call_instructions ||
             copied_words_ > max_call_words) {
    excess = "one call has too many outcomes";
  } else if (forecasts_ < std::size(forecasts) &&
             graph_.nodes.size() >= forecasts[forecasts_].branches) {
    const Forecast& forecast = forecasts[forecasts_++];
    std::set<std::pair<std::uint64_t, std::uint64_t>> ends;
    sample([&](const Ending& ending, double bits) {
      const bool is_new =
          ends.emplace(hash_words(words_.data(), words_.size()), ending.halt.result.bits).second;
      return is_new && bits >= forecast.bits && ends.size() < forecast.runs;
    });
    excess = ends.size() == forecast.runs ? "one call has too many outcomes" : "";
  }
  if (!excess.empty()) {
    is_too_broad_ = true;
    limit_ = {.kind = Halt::Kind::Limit,
              .message = fmt::format("{}, so only {} are tried", excess, call_samples),
              .location = choice.location};
  }
}

void CallExplorer::sample(const std::function<bool(Ending&, double bits)>& take) {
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
    double bits = 0;
    machine.record(records_ && is_too_broad_ ? &ending.events : nullptr);
    for (ending.halt = machine.run(); ending.halt.kind == Halt::Kind::Choice;) {
      machine.choose(draw(ending.halt, random, bits));
      ending.halt = machine.run();
    }
    ending.warnings = machine.warnings();
    words_.clear();
    if (ending.halt.kind == Halt::Kind::Returned) {
      machine.snapshot(words_);
    }
    wants_more = take(ending, bits);
  }
}

std::vector<Ending> CallExplorer::sampled_endings() {
  std::vector<Ending> all;
  sample([&](Ending& ending, double /*bits*/) {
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
