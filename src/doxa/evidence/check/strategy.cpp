// With the strategy fixed, only the opponents choose. It wins if no run of what is left loses, or
// circles for ever, and fairly, short of its goal. No fixpoint of a game is computed, so nothing is
// shared with the engines that found it.

#include "doxa/evidence/check/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "doxa/evidence/check/play.hpp"
#include "doxa/evidence/check/submodel.hpp"
#include "doxa/evidence/state_probe.hpp"
#include "doxa/evidence/strategy/following.hpp"

namespace doxa {
namespace {

using Status = Play::Status;

constexpr std::size_t usual_effort = 40'000;
constexpr std::size_t endless_effort = std::numeric_limits<std::size_t>::max();
constexpr std::uint64_t most_states_for_goals = 500;
constexpr double seconds_for_goals = 0.05;

/// Whether a run can stay in `alive` for ever and meet each condition again and again. It drops the
/// nodes that cannot, until none is left to drop (Hojati, Touati, Kurshan and Brayton, 1992).
bool has_fair_cycle(const Play& play, std::vector<bool> alive,
                    const std::vector<std::vector<bool>>& conditions) {
  std::vector<std::vector<Word>> sources(alive.size());
  for (Word node = 0; node < alive.size(); ++node) {
    for (const Play::Choice& choice : play.nodes[node].choices) {
      for (const auto& [target, probability] : choice.outcomes) {
        sources[target].push_back(node);
      }
    }
  }
  // Visits the live sources of each seed, and of each node that `visit` accepts.
  const auto spread = [&](const auto& is_seed, const auto& visit) {
    std::vector<Word> queue;
    for (Word node = 0; node < alive.size(); ++node) {
      queue.insert(queue.end(), alive[node] && is_seed(node) ? 1 : 0, node);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      std::ranges::copy_if(sources[queue[next]], std::back_inserter(queue),
                           [&](Word source) { return alive[source] && visit(source); });
    }
  };
  for (std::vector<bool> before; alive != before;) {
    before = alive;
    for (const std::vector<bool>& condition : conditions) {
      std::vector<bool> reaches(alive.size());
      spread([&](Word node) { return condition[node]; },
             [&](Word node) { return !reaches[node] && (reaches[node] = true); });
      alive = reaches;
    }
    std::vector<std::size_t> ways_on(alive.size());
    spread([](Word) { return true; }, [&](Word node) { return ++ways_on[node] == 0; });
    spread([&](Word node) { return ways_on[node] == 0; },
           [&](Word node) { return --ways_on[node] == 0; });
    for (Word node = 0; node < alive.size(); ++node) {
      alive[node] = ways_on[node] > 0;
    }
  }
  return std::ranges::count(alive, true) > 0;
}

std::optional<std::string> loss_in(const Play& play, const Aim& aim,
                                   std::span<const Formula> fairness, Stepper& stepper) {
  std::vector<bool> is_short(play.nodes.size());
  std::vector<std::vector<bool>> conditions(fairness.size(), is_short);
  for (Word node = 0; node < play.nodes.size(); ++node) {
    const Status status = play.nodes[node].status;
    if (fairness.empty() && (status == Status::Lost || play.nodes[node].is_stuck)) {
      return "the strategy lets a run miss its goal";
    }
    is_short[node] =
        status == Status::Lost ||
        (status == Status::Pending &&
         (!aim.lasts || evaluate(aim.recurring, play.state(node), stepper) == Truth::False));
    for (std::size_t i = 0; i < fairness.size(); ++i) {
      conditions[i][node] = fairness[i].is_first_order() &&
                            evaluate(fairness[i], play.state(node), stepper) == Truth::True;
    }
  }
  if (has_fair_cycle(play, is_short, conditions)) {
    return fmt::format("the strategy lets a {}run go on for ever without its goal",
                       fairness.empty() ? "" : "fair ");
  }
  return std::nullopt;
}

/// Iterates from below the probability of `target`, or the cost of reaching it, at the first node.
/// Outcomes without weights serve the extremum, as the engine assumes, and free choices oppose it.
/// Returns whether that has settled.
bool iterate_value(const Play& play, Status target, bool is_cost, bool maximises, double& value) {
  const auto pick = [](bool greater, std::optional<double>& best, double other) {
    best = best && (*best > other) == greater ? *best : other;
  };
  std::vector<double> values(play.nodes.size());
  double change = 1;
  for (std::size_t work = 0; change > 1e-14 && work < 50 * (values.size() + 1'000'000);
       work += values.size()) {
    change = 0;
    for (std::size_t node = values.size(); node-- > 0;) {
      std::optional<double> worst;
      for (const Play::Choice& choice : play.nodes[node].choices) {
        std::optional<double> best;
        for (const auto& [next, probability] : choice.outcomes) {
          probability > 0
              ? static_cast<void>(best = best.value_or(0) + (probability * values[next]))
              : pick(maximises, best, values[next]);
        }
        if (best) {
          pick(!maximises, worst, *best + (is_cost ? choice.cost : 0));
        }
      }
      const double next = worst.value_or(!is_cost && play.nodes[node].status == target ? 1 : 0);
      change = std::max(change, next - std::exchange(values[node], next));
    }
  }
  value = values.front();
  return change <= 1e-14;
}

Policy policy_of(const StrategyTable& table, const std::vector<AgentId>& members, bool is_next,
                 Narrator& narrator) {
  std::map<std::pair<bool, std::vector<Fact>>, const StrategyTable::Row*> rows;
  for (std::size_t i = 0; !table.is_decision_list && i < table.rows.size(); ++i) {
    rows.try_emplace({table.rows[i].is_follow_up, table.rows[i].when}, &table.rows[i]);
  }
  const auto row_for = [&table, rows](bool is_follow_up, const std::vector<Fact>& facts) {
    const auto exact = rows.find({is_follow_up, facts});
    for (std::size_t i = 0; table.is_decision_list && i < table.rows.size(); ++i) {
      const auto holds = [&](const Fact& fact) { return std::ranges::count(facts, fact) > 0; };
      if (table.rows[i].is_follow_up == is_follow_up &&
          std::ranges::all_of(table.rows[i].when, holds)) {
        return &table.rows[i];
      }
    }
    return exact == rows.end() ? nullptr : exact->second;
  };
  return {[=](Word memory, const Word*) -> Word {
            return is_next && memory != Policy::at_start ? 1 : 0;
          },
          [=, &narrator, names = std::map<std::pair<AgentId, std::uint32_t>, std::string>()](
              const Word* state, Word memory, const StepList& steps) mutable {
            const StrategyTable::Row* row = row_for(memory == 1, narrator.describe(state));
            std::vector<std::size_t> chosen;
            for (std::size_t i = 0; row != nullptr && i < steps.choices().size(); ++i) {
              const auto plays = [&](AgentId member, const std::string& name) {
                const std::uint32_t move = steps.moves(steps.choices()[i])[member];
                const auto [entry, is_new] = names.try_emplace({member, move});
                return name ==
                       (is_new ? entry->second = narrator.move_name(member, move) : entry->second);
              };
              chosen.insert(chosen.end(), std::ranges::equal(members, row->moves, plays) ? 1 : 0,
                            i);
            }
            return chosen;
          },
          table.is_whole};
}

/// Evaluates goals. One that is more than a fact holds unless the states of a small model refute
/// it.
class Goals {
 public:
  Goals(const Subject& subject, Stepper& stepper) : subject_(subject), stepper_(stepper) {}

  bool operator()(const Formula& goal, const Word* state) {
    if (goal.is_propositional()) {
      return evaluate(goal, state, stepper_) != Truth::False;
    }
    if (!std::exchange(is_listed_, true)) {
      list();
    }
    const auto found = numbers_.find({state, state + stepper_.width()});
    return found == numbers_.end() || submodel_->at(goal, {found->second}) != Truth::False;
  }

 private:
  void list() {
    const StateSpace& space = subject_.model->space();
    std::vector<Path> paths;
    for (State& state : probe_states(space, most_states_for_goals, seconds_for_goals).states) {
      numbers_.emplace(state, paths.size());
      paths.push_back({{std::move(state)}});
    }
    submodel_.emplace(paths, space, stepper_, Submodel::Setting{!subject_.fairness.empty()});
  }

  const Subject& subject_;
  Stepper& stepper_;
  bool is_listed_ = false;
  std::map<State, std::size_t> numbers_;
  std::optional<Submodel> submodel_;
};

StrategyCheck extent_of(const Play& play, const Aim& aim, const std::vector<Formula>& fairness) {
  if (!play.is_complete) {
    return StrategyCheck::Partial;
  }
  const bool is_plain = aim.is_plain() && std::ranges::all_of(fairness, &Formula::is_first_order);
  return is_plain ? StrategyCheck::Whole : StrategyCheck::TrustsGoal;
}

}  // namespace

StrategyChecker::Result StrategyChecker::check(const StrategyTable& table,
                                               const Formula& property) const {
  const StateSpace& space = subject_.model->space();
  const std::vector<std::string> names = space.agents();
  const std::optional<State> start = narrator_.load(table.start);
  Goals goals(subject_, narrator_.stepper());
  Result result{"the strategy is for no goal of the property, or starts in no state of the model"};
  for (const Formula& part : subformulas_of(property, Op::CanForce)) {
    std::vector<AgentId> members = part.agents();
    std::ranges::sort(members);
    const std::optional<Aim> aim = Aim::of(part);
    if (!start || !aim || !space.traits().is_game ||
        !std::ranges::equal(members, table.coalition, {}, [&](AgentId id) { return names[id]; })) {
      continue;
    }
    const Play play(
        {*aim, policy_of(table, members, aim->is_next, narrator_), std::ref(goals),
         space.traits().stops_repeat, !subject_.fairness.empty(),
         is_thorough_ ? endless_effort : usual_effort * (table.is_decision_list ? 1 : 100)},
        narrator_.stepper(), part == property ? std::nullopt : start, budget_);
    result = {loss_in(play, *aim, subject_.fairness, narrator_.stepper()),
              extent_of(play, *aim, subject_.fairness)};
    if (!result.misfit) {
      break;
    }
  }
  return result;
}

StrategyChecker::Result StrategyChecker::check(const Answer& answer, const Formula& property,
                                               double precision) const {
  const std::vector<ControllerNode>& nodes = *answer.evidence->controller;
  if (!is_controller_of(nodes, narrator_.stepper())) {
    return {"the strategy makes a choice that the model does not have"};
  }
  const std::optional<Aim> aim = Aim::of(property);
  if (!aim || (answer.quantity && !aim->is_plain())) {
    return {std::nullopt, StrategyCheck::TrustsGoal};
  }
  const Policy policy{
      [&](Word node, const Word* state) {
        return node_after(nodes, node == Policy::at_start ? std::nullopt : std::optional(node),
                          state);
      },
      [&](const Word*, Word node, const StepList&) {
        return node == no_node ? std::vector<std::size_t>() : std::vector{nodes[node].choice};
      }};
  Goals goals(subject_, narrator_.stepper());
  const Play play({*aim, policy, std::ref(goals), true, false, endless_effort}, narrator_.stepper(),
                  std::nullopt, budget_);
  if (!answer.quantity) {
    return {loss_in(play, *aim, {}, narrator_.stepper()), extent_of(play, *aim, {})};
  }
  if (!play.is_complete || play.start_count != 1) {
    return {};
  }
  const bool is_cost = property.measure().quantity == Measure::Quantity::Cost;
  const bool maximises = (property.measure().extremum == Measure::Extremum::Max) != aim->lasts;
  double value = 0;
  const bool is_settled =
      iterate_value(play, aim->lasts ? Status::Lost : Status::Won, is_cost, maximises, value);
  const Quantity& claimed = *answer.quantity;
  const double slack = (2 * precision + 1e-9) * std::max(1.0, value);
  const bool is_above = value > (aim->lasts ? 1 - claimed.lower : claimed.upper) + slack;
  if (is_above ||
      (is_settled && value < (aim->lasts ? 1 - claimed.upper : claimed.lower) - slack)) {
    return {fmt::format("the strategy attains {}, not {}", aim->lasts ? 1 - value : value,
                        claimed.value)};
  }
  return {std::nullopt, is_settled ? StrategyCheck::Whole : StrategyCheck::Partial};
}

}  // namespace doxa
