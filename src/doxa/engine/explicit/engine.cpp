// A small space is checked whole, which gives its exact size and the shortest evidence. For a
// larger one, plans that reduce it are raced. Their paths may be long, so they are trimmed, and the
// whole space then gets a bounded chance to show a shorter one.

#include "doxa/engine/explicit/engine.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/race/counting.hpp"
#include "doxa/engine/explicit/race/race.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/race/triggers.hpp"
#include "doxa/engine/explicit/race/trimming.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/logic/invariant.hpp"

namespace doxa::explicit_engine {
namespace {

/// The words of successors that a whole search may make, for each state that it may store.
constexpr std::uint64_t words_for_a_state = 32;
/// More groups than this, with a few steps each, interleave into many millions of states.
constexpr std::size_t most_groups_searched_whole = 12;

/// Checks a task in several rounds, and passes on only the answers that no later round can better.
class Rounds : private Observer {
 public:
  Rounds(const Task& task, const Tuning& tuning)
      : task_(task), tuning_(tuning), open_(indices_below<std::size_t>(task.properties.size())) {}

  Coverage run() {
    const StateSpace& space = task_.model.space();
    const bool may_reduce = is_worth_reducing();
    Tuning first = tuning_;
    // Findings need the whole space, so it gets longer, unless it is far out of reach.
    const bool is_patient = space.traits().has_findings && may_reduce &&
                            partitioned_view(space)->group_count() <= most_groups_searched_whole;
    first.give_up_at = may_reduce ? (is_patient ? 32 : 1) * tuning_.reduce_from : 0;
    Coverage coverage = Search(round(), nullptr, first).finish();
    if (may_reduce && coverage == Coverage::Partial && can_go_on()) {
      partitioned_ = partitioned_view(space);
      coverage = partitioned_ ? race() : Search(round(), nullptr, tuning_).finish();
    }
    task_.observer.census(census_);
    for (auto& [index, answer] : held_) {
      task_.observer.answer(index, std::move(answer));
    }
    return coverage;
  }

 private:
  Coverage race() {
    is_racing_ = true;
    const Coverage coverage = race_plans(round(), *partitioned_, tuning_);
    is_racing_ = false;
    for (const std::size_t index : std::exchange(triggered_, {})) {
      held_[index].idle_triggers =
          find_idle_triggers(task_.properties[index], task_, *partitioned_, tuning_);
    }
    shorten();
    return coverage;
  }

  bool is_worth_reducing() const {
    const StateSpace& space = task_.model.space();
    if (!task_.options.reduce || !space.traits().has_findings) {
      return task_.options.reduce && dynamic_cast<const PartitionSource*>(&space) != nullptr;
    }
    // To give up that long search costs too much, if some property would need it all again.
    const Observed observed = observed_by(transformed(task_.properties, &Property::formula), {});
    return !observed.counts_steps && !observed.sees_choices && partitioned_view(space) != nullptr;
  }

  bool can_go_on() {
    std::erase_if(open_, [&](std::size_t index) { return !held_.contains(index); });
    return !open_.empty() && !is_called_off_ && task_.budget.poll() == StopReason::None;
  }

  Task round() {
    const auto property = [&](std::size_t index) { return task_.properties[index]; };
    return {task_.model, transformed(open_, property), task_.fairness, task_.options, task_.budget,
            *this};
  }

  /// The condition, if the property is an invariant on which fairness has no bearing.
  std::optional<Formula> plain_invariant_of(const Property& property) const {
    return Fairness(task_, *partitioned_).others.empty()
               ? invariant_of(property.formula, task_.model.space().traits().stops_repeat)
               : std::nullopt;
  }

  void shorten() {
    std::erase_if(
        open_, [&](std::size_t index) { return !held_.contains(index) || !held_[index].evidence; });
    if (!can_go_on()) {
      return;
    }
    const Census raced = census_;
    Tuning brief = tuning_;
    brief.give_up_at = tuning_.shorten_within;
    brief.give_up_at_transitions =
        1 + (words_for_a_state * tuning_.shorten_within / task_.model.space().width());
    Task again = round();
    ignores_fairness_ = std::ranges::all_of(again.properties, [&](const Property& property) {
      return plain_invariant_of(property).has_value();
    });
    again.fairness.resize(ignores_fairness_ ? 0 : again.fairness.size());
    Search(std::move(again), nullptr, brief).finish();
    census_ = raced;
  }

  void answer(std::size_t property, Answer answer) override {
    const std::size_t index = open_[property];
    if (answer.verdict == Verdict::Unknown) {
      if (!held_[index].evidence) {
        held_[index] = std::move(answer);
      }
    } else if (is_racing_ && answer.verdict == Verdict::Violated &&
               !answer.evidence->paths[0].loop) {
      if (const std::optional<Formula> invariant = plain_invariant_of(task_.properties[index])) {
        answer.evidence->paths.resize(1);
        answer.evidence->omits.continuations = true;
        trim(answer.evidence->paths[0], *invariant, *partitioned_->group_stepper({}));
      }
      answer.reason = {Reason::Kind::NotShortest};
      held_[index] = std::move(answer);
    } else if (is_racing_ && answer.verdict == Verdict::Holds && !answer.evidence &&
               !task_.properties[index].triggers.empty() &&
               task_.model.system() == nullptr) {  // A System's other engines must not wait.
      triggered_.push_back(index);
      held_[index] = std::move(answer);
    } else {
      if (ignores_fairness_ && !task_.fairness.empty() && answer.evidence) {
        answer.evidence->omits.continuations = true;
      }
      held_.erase(index);
      task_.observer.answer(index, std::move(answer));
    }
  }

  void remark(Remark remark) override {
    if (remarked_.insert(remark.diagnostic.message).second) {
      task_.observer.remark(std::move(remark));
    }
  }

  void census(Census census) override { census_ = std::move(census); }
  // An observer that ends the search has another way to go on, and waits for no further round.
  void progress(const Progress& progress) override {
    // What is held back may wait long for the others, and Ctrl-C would show it.
    const auto violated = std::ranges::count(held_, Verdict::Violated,
                                             [](const auto& each) { return each.second.verdict; });
    Progress own = progress;
    own.phase += violated > 0 ? fmt::format(", {} violated so far", violated) : "";
    try {
      task_.observer.progress(own);
    } catch (const Stopped&) {
      is_called_off_ = true;
      throw;
    }
  }
  bool is_settled(std::size_t property) override {
    return task_.observer.is_settled(open_[property]);
  }

  const Task& task_;
  const Tuning& tuning_;
  std::unique_ptr<Partitioned> partitioned_;
  std::vector<std::size_t> open_;  ///< The properties of the present round.
  std::map<std::size_t, Answer> held_;
  std::vector<std::size_t> triggered_;  ///< Proved in the race, with their triggers yet to try.
  std::set<std::string> remarked_;
  Census census_;
  bool is_racing_ = false;
  bool is_called_off_ = false;
  bool ignores_fairness_ = false;
};

}  // namespace

void check(const Task& task, const Tuning& tuning) {
  report_findings(task, Rounds(task, tuning).run() == Coverage::Complete);
}

std::vector<Engine> engines() {
  return {{.name = "explicit",
           .check = [](const Task& task) { check(task, Tuning()); },
           .explore = [](const Task& task) { count_states(task, Tuning()); }}};
}

}  // namespace doxa::explicit_engine
