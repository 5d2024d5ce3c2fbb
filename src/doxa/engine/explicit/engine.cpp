// A small space is checked whole, which gives its exact size and the shortest evidence. A larger
// one is searched again with the reductions that its open properties allow. These can lengthen a
// path, so the whole space then gets a bounded chance to show a shorter one.

#include "doxa/engine/explicit/engine.hpp"

#include <map>
#include <numeric>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/reduce/search_space.hpp"
#include "doxa/engine/explicit/search/summary.hpp"

namespace doxa::explicit_engine {
namespace {

/// Checks a task in several rounds, and passes on only the answers that no later round can better.
class Rounds : private Observer {
 public:
  Rounds(const Task& task, const Tuning& tuning)
      : task_(task), tuning_(tuning), open_(indices_below<std::size_t>(task.properties.size())) {}

  Coverage run() {
    const bool may_reduce = task_.options.reduce && task_.model.system() != nullptr;
    Coverage coverage = play(SearchSpace::Reduce::No, may_reduce ? tuning_.reduce_from : 0);
    if (may_reduce && coverage == Coverage::Partial && can_go_on()) {
      coverage = play(SearchSpace::Reduce::Yes, 0);
      const Census reduced = census_;
      std::erase_if(open_, [&](std::size_t index) { return !held_.at(index).evidence; });
      if (can_go_on()) {
        play(SearchSpace::Reduce::No, tuning_.shorten_within);
      }
      census_ = reduced;
    }
    task_.observer.census(census_);
    for (auto& [index, answer] : held_) {
      task_.observer.answer(index, std::move(answer));
    }
    return coverage;
  }

 private:
  bool can_go_on() const { return !open_.empty() && task_.budget.poll() == StopReason::None; }

  Coverage play(SearchSpace::Reduce reduce, std::size_t give_up_at) {
    Task round{task_.model, {}, task_.fairness, task_.options, task_.budget, *this};
    for (const std::size_t index : open_) {
      round.properties.push_back(task_.properties[index]);
    }
    Tuning tuning = tuning_;
    tuning.give_up_at = give_up_at;
    const SearchSpace space(round, reduce);
    reduced_ = space.is_reduced();
    Coverage coverage = Coverage::Partial;
    space.run(round, [&](const Task& task, const StateSpace& searched) {
      coverage = check_space(task, searched, tuning);
    });
    std::erase_if(open_, [&](std::size_t index) { return !held_.contains(index); });
    return reduced_ ? Coverage::Partial : coverage;
  }

  void answer(std::size_t property, Answer answer) override {
    const std::size_t index = open_[property];
    if (reduced_) {
      answer.idle_triggers.clear();  // A symmetry of the formula need not be one of each trigger.
    }
    if (answer.verdict == Verdict::Unknown) {
      if (!held_[index].evidence) {
        held_[index] = std::move(answer);
      }
    } else if (reduced_ && answer.verdict == Verdict::Violated && !answer.evidence->paths[0].loop) {
      answer.reason = {Reason::Kind::NotShortest};
      held_[index] = std::move(answer);
    } else {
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
  void progress(const Progress& progress) override { task_.observer.progress(progress); }
  bool is_settled(std::size_t property) override {
    return task_.observer.is_settled(open_[property]);
  }

  const Task& task_;
  const Tuning& tuning_;
  std::vector<std::size_t> open_;  ///< The properties of the present round.
  std::map<std::size_t, Answer> held_;
  std::set<std::string> remarked_;
  Census census_;
  bool reduced_ = false;
};

void explore(const Task& task) {
  SearchSpace(task, SearchSpace::Reduce::No)
      .run(task, [](const Task& inner, const StateSpace& space) {
        Explorer explorer(space, Explorer::Keep::States, inner.options.threads, inner.budget);
        explore_all(explorer, inner);
      });
}

}  // namespace

void check(const Task& task, const Tuning& tuning) {
  report_findings(task, Rounds(task, tuning).run() == Coverage::Complete);
}

std::vector<Engine> engines() {
  return {{.name = "explicit",
           .check = [](const Task& task) { check(task, Tuning()); },
           .explore = explore}};
}

}  // namespace doxa::explicit_engine
