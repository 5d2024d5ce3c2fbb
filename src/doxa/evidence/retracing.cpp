// A depth-first search of the pairs (state, position in the saved run). One saved step may have
// become several, so a step stays at its position while its outline lies between that one's and the
// next that differs; and it moves on when it reaches the next. A saved loop is found again as a
// cycle of pairs.

#include "doxa/evidence/retracing.hpp"

#include <algorithm>
#include <map>

#include "doxa/base/vectors.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa {
namespace {

constexpr std::size_t max_retraced_pairs = 200'000;
constexpr std::size_t max_tested_runs = 1000;

/// A run may be found again with other decisions, such as for a plan that has moved.
std::optional<Outline> visible_outline(Narrator& narrator, std::string_view saved) {
  std::optional<Outline> outline = outline_of(narrator, saved);
  if (outline) {
    std::erase_if(*outline, [](const Fact& fact) { return fact.group == Narrator::decisions; });
  }
  return outline;
}

class Retracer {
 public:
  Retracer(const Trace& saved, std::vector<Outline> outlines, Narrator& narrator,
           const std::function<bool(const Path&)>& is_good)
      : saved_(saved),
        width_(narrator.stepper().width()),
        outlines_(std::move(outlines)),
        narrator_(narrator),
        is_good_(is_good) {}

  Retracing find() {
    StepList starts(width_, false);
    narrator_.stepper().initial_states(starts);
    for (const State& start : states_in(starts)) {
      if (outline_at(start) == outlines_.front() && search_from({start, 0})) {
        break;
      }
    }
    return best_;
  }

 private:
  using Pair = std::pair<State, std::size_t>;
  struct Visit {
    Pair pair;
    std::vector<Pair> untried;  ///< The most promising last.
  };

  std::vector<State> states_in(const StepList& steps) const {
    return transformed(indices_below<std::size_t>(steps.size()),
                       [&](std::size_t i) { return State(steps[i], steps[i] + width_); });
  }

  Outline outline_at(const State& state) const {
    return visible_outline(narrator_, narrator_.save(state.data())).value_or(Outline());
  }

  /// The next position with another outline, round the loop if there is one.
  std::optional<std::size_t> after(std::size_t position) const {
    for (std::size_t i = 0, next = position + 1; i < outlines_.size(); ++i, ++next) {
      next = next == outlines_.size() ? saved_.loop.value_or(next) : next;
      if (next >= outlines_.size()) {
        break;
      }
      if (outlines_[next] != outlines_[position]) {
        return next;
      }
    }
    return std::nullopt;
  }

  std::vector<Pair> successors(const Pair& pair) const {
    const auto& [state, position] = pair;
    const std::size_t next = after(position).value_or(position);
    StepList steps(state.size(), false);
    narrator_.stepper().expand(state.data(), steps);
    std::vector<Pair> found;
    for (const State& successor : states_in(steps)) {
      if (const Outline outline = outline_at(successor); outline == outlines_[next]) {
        found.emplace_back(successor, next);
      } else if (lies_between(outline, outlines_[position], outlines_[next])) {
        found.emplace(found.begin(), successor, position);
      }
    }
    return found;
  }

  /// Notes the run on the stack. Tells whether the search is over.
  bool offer(std::optional<std::size_t> loop, bool is_whole) {
    Retracing run;
    run.path.loop = loop;
    for (const Visit& visit : stack_) {
      run.positions.resize(std::max(run.positions.size(), visit.pair.second),
                           std::max<std::size_t>(run.path.states.size(), 1) - 1);
      run.positions.resize(std::max(run.positions.size(), visit.pair.second + 1),
                           run.path.states.size());
      run.path.states.push_back(visit.pair.first);
    }
    if (!is_whole) {
      const std::size_t position = stack_.back().pair.second;
      const std::size_t next = after(position).value_or(outlines_.size());
      run.lost = next > position ? next : outlines_.size();
      best_ = run;
      return false;
    }
    run.positions.resize(outlines_.size(), run.path.states.size() - 1);
    const bool is_good = is_good_(run.path);
    if (is_good || best_.lost) {
      best_ = run;
    }
    return is_good || ++tested_ == max_tested_runs;
  }

  bool enter(const Pair& pair) {
    places_[pair] = stack_.size();
    stack_.push_back({pair, successors(pair)});
    if (best_.lost && (best_.path.states.empty() || pair.second >= best_.positions.size())) {
      offer(std::nullopt, false);
    }
    if (after(pair.second)) {
      return false;
    }
    if (!saved_.stops) {
      return !saved_.loop && offer(std::nullopt, true);
    }
    return narrator_.stepper().is_stop(pair.first.data()) &&
           offer(saved_.loop ? std::optional(stack_.size() - 1) : std::nullopt, true);
  }

  bool search_from(const Pair& start) {
    bool is_over = !places_.contains(start) && enter(start);
    while (!is_over && !stack_.empty() && places_.size() < max_retraced_pairs) {
      std::vector<Pair>& untried = stack_.back().untried;
      if (untried.empty()) {
        stack_.pop_back();
        continue;
      }
      const Pair next = std::move(untried.back());
      untried.pop_back();
      const auto seen = places_.find(next);
      if (seen == places_.end()) {
        is_over = enter(next);
      } else if (saved_.loop && !saved_.stops && closes_loop(seen->second, next)) {
        is_over = offer(seen->second, true);
      }
    }
    return is_over || !stack_.empty();
  }

  bool closes_loop(std::size_t place, const Pair& pair) const {
    const auto is_elsewhere = [&](const Visit& visit) { return visit.pair.second != pair.second; };
    return place < stack_.size() && stack_[place].pair == pair &&
           (!after(pair.second) ||
            std::ranges::any_of(std::span(stack_).subspan(place), is_elsewhere));
  }

  const Trace& saved_;
  std::size_t width_;
  std::vector<Outline> outlines_;
  Narrator& narrator_;
  const std::function<bool(const Path&)>& is_good_;
  std::vector<Visit> stack_;
  std::map<Pair, std::size_t> places_;  ///< Where on the stack each pair is, or was.
  Retracing best_{.lost = 0};
  std::size_t tested_ = 0;
};

}  // namespace

std::optional<Outline> outline_of(Narrator& narrator, std::string_view saved) {
  std::optional<Outline> outline = narrator.outline(saved);
  if (outline) {
    sort_unique(*outline);
  }
  return outline;
}

bool lies_between(const Outline& middle, const Outline& from, const Outline& to) {
  const auto is_kept = [&](const Fact& fact) {
    return !std::ranges::binary_search(to, fact) || std::ranges::binary_search(middle, fact);
  };
  const auto is_known = [&](const Fact& fact) {
    return std::ranges::binary_search(from, fact) || std::ranges::binary_search(to, fact);
  };
  return std::ranges::all_of(from, is_kept) && std::ranges::all_of(middle, is_known);
}

std::optional<Retracing> retrace(const Trace& saved, Narrator& narrator,
                                 const std::function<bool(const Path&)>& is_good) {
  std::vector<Outline> outlines;
  for (const TraceStep& step : saved.steps) {
    std::optional<Outline> outline = visible_outline(narrator, step.state);
    if (!outline) {
      return std::nullopt;
    }
    outlines.push_back(std::move(*outline));
  }
  return Retracer(saved, std::move(outlines), narrator, is_good).find();
}

}  // namespace doxa
