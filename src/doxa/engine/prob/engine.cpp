#include "doxa/engine/prob/engine.hpp"

#include <algorithm>
#include <mutex>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/engine/prob/game.hpp"
#include "doxa/engine/prob/measuring.hpp"
#include "doxa/engine/prob/solving/acyclic.hpp"

namespace doxa::prob_engine {
namespace {

using explicit_engine::Explorer;
using explicit_engine::until_stopped;

/// From this many states on, different path formulas are worth a thread each.
constexpr std::size_t shared_from = 20'000;

/// In a game the explicit engine finds strategies. Here a lone agent plays against its environment.
bool is_single_agent_game(const Model& model, const Formula& formula) {
  return formula.op() == Op::CanForce && !model.space().traits().is_game &&
         model.space().agents().size() == 1 && formula.agents().size() == 1;
}

bool claims_formula(const Model& model, const Formula& formula) {
  return formula.contains(Op::Measure) || is_single_agent_game(model, formula);
}

/// Whether the formula has a state formula in it that cannot be evaluated in one state alone.
bool needs_edges(const Formula& formula) {
  return formula.is_state_formula() ? !formula.is_propositional()
                                    : std::ranges::any_of(formula.operands(), needs_edges);
}

/// Why this engine has no answer; empty if it has one.
std::string objection_to(const Model& model, const Formula& formula) {
  if (formula.op() != Op::Measure && !is_single_agent_game(model, formula)) {
    return formula.contains(Op::Measure)
               ? "a probability or a cost must be a whole property, not a part of one"
               : "the engine prob answers only questions of probability, cost and strategy";
  }
  const Formula& path = formula.operand();
  if (path.contains(Op::Measure) || path.contains(Op::CanForce) || path.contains(Op::ForEvery) ||
      path.contains(Op::ForSome)) {
    return "a probability, a strategy or a quantifier cannot stand inside a probability or a "
           "strategy";
  }
  if (path.contains_knowledge() && !model.space().traits().has_views) {
    return "this model does not say what its agents see";
  }
  if (formula.op() == Op::Measure && !aim_of(path)) {
    return "only reaching or avoiding something has a probability here, not a mix such as G F";
  }
  return {};
}

class Checker {
 public:
  explicit Checker(const Task& task) : task_(task), is_answered_(task.properties.size()) {}

  /// True if every reachable state was explored.
  bool run() {
    bool keeps_edges = !std::ranges::all_of(task_.fairness, &Formula::is_propositional);
    for (std::size_t index = 0; index < is_answered_.size(); ++index) {
      if (std::string objection = objection_to(task_.model, formula(index)); !objection.empty()) {
        give(index, {.reason = {Reason::Kind::Unsupported, std::move(objection)}});
      } else {
        keeps_edges = keeps_edges || needs_edges(formula(index).operand());
      }
    }
    if (!contains(is_answered_, false)) {
      return false;
    }

    Explorer explorer(task_.model.space(),
                      keeps_edges ? Explorer::Keep::Edges : Explorer::Keep::States,
                      task_.options.threads, task_.budget);
    const StopReason stop = explicit_engine::explore_all(explorer, task_);
    task_.observer.progress({"solving", explorer.store().size()});
    const Reason gaps = explicit_engine::explain_gaps(explorer, stop, task_.budget);
    if (const StopReason late = until_stopped([&] { solve(explorer, gaps); });
        late != StopReason::None) {
      give_the_rest(stop == StopReason::None ? Reason::limit(late, task_.budget) : gaps);
    }
    return explorer.is_complete();
  }

 private:
  struct Group {
    Formula path;
    std::unique_ptr<Measurer> measurer;
    std::vector<std::size_t> properties;
  };

  const Formula& formula(std::size_t index) const { return task_.properties[index].formula; }

  void give(std::size_t index, Answer answer) {
    const std::lock_guard lock(mutex_);
    is_answered_[index] = true;
    task_.observer.answer(index, std::move(answer));
  }

  void give_the_rest(const Reason& reason) {
    for (std::size_t index = 0; index < is_answered_.size(); ++index) {
      if (!is_answered_[index]) {
        give(index, {.reason = reason});
      }
    }
  }

  /// Fills in the fairness sets, and says why they cannot be used, if they cannot.
  Reason read_fairness(Context& context, explicit_engine::Labeller& labeller) const {
    for (const Formula& condition : task_.fairness) {
      const explicit_engine::Bounds& bounds = labeller.label(condition);
      if (!bounds.is_exact() || context.gaps) {
        return context.why_open();
      }
      context.fairness.push_back(bounds.sure);
    }
    if (!task_.fairness.empty() && !can_always_be_fair(context)) {
      return {Reason::Kind::NoFairRun};
    }
    return {};
  }

  void solve(Explorer& explorer, const Reason& gaps) {
    ExploredMdp explored(explorer, task_.budget);
    const explicit_engine::Graph graph = explorer.graph();
    explicit_engine::LabellingContext labelling{explorer, {}, task_.budget};
    explicit_engine::Labeller labeller(graph, labelling);
    Context context{task_, explorer, explored, {}, gaps};
    if (const Reason problem = read_fairness(context, labeller)) {
      give_the_rest(problem);
    }

    for (std::size_t index = 0; index < is_answered_.size(); ++index) {
      if (!is_answered_[index] && is_witnessed(formula(index), context)) {
        give(index, {Verdict::Holds});
      }
    }
    if (explorer.is_complete() && explorer.initial_count() == 1) {
      context.backward_order = backward_order(explored, task_.budget);
    }
    if (context.backward_order.empty()) {
      explored.drop_compact();
    }

    std::vector<Group> groups;
    for (std::size_t index = 0; index < is_answered_.size(); ++index) {
      if (is_answered_[index]) {
        continue;
      }
      const Formula& path = formula(index).operand();
      if (!context.fairness.empty() && needs_edges(path)) {
        give(index,
             {.reason = {Reason::Kind::Unsupported,
                         "under fairness, only plain facts can stand inside a probability"}});
      } else if (formula(index).op() == Op::CanForce) {
        give(index, solve_game(formula(index), context, labeller));
      } else if (const auto known = std::ranges::find(groups, path, &Group::path);
                 known != groups.end()) {
        known->properties.push_back(index);
      } else {
        groups.push_back(
            {path, std::make_unique<Measurer>(*aim_of(path), context, labeller), {index}});
      }
    }

    const auto measure = [&](unsigned /*member*/, std::size_t begin, std::size_t end) {
      for (Group& group : std::span(groups).subspan(begin, end - begin)) {
        for (const std::size_t index : group.properties) {
          give(index, group.measurer->answer(formula(index).measure()));
        }
        group.measurer.reset();
      }
    };
    if (task_.options.strategy || graph.size() < shared_from) {
      measure(0, 0, groups.size());
    } else {
      explorer.team().share(0, groups.size(), 1, measure);
    }
  }

  const Task& task_;
  std::mutex mutex_;
  std::vector<bool> is_answered_;
};

void check_measures(const Task& task) {
  explicit_engine::report_findings(task, Checker(task).run());
}

}  // namespace

std::vector<Engine> engines() {
  return {{.name = "prob", .check = check_measures, .claims = claims_formula}};
}

}  // namespace doxa::prob_engine
