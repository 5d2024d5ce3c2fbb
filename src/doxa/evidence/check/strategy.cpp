// With the strategy fixed, only the opponents choose. It wins if no run of what is left loses, or
// circles for ever, and fairly, short of its goal. No fixpoint of a game is computed, so nothing is
// shared with the engines that found it.

#include "doxa/evidence/check/strategy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/check/play.hpp"
#include "doxa/evidence/check/submodel.hpp"
#include "doxa/evidence/state_probe.hpp"
#include "doxa/evidence/strategy/following.hpp"
#include "doxa/logic/printer.hpp"

namespace doxa {
namespace {

using Status = Play::Status;

constexpr std::size_t usual_effort = 40'000;
constexpr std::size_t thorough_effort = 20'000'000;
constexpr std::size_t effort_per_row = 4'000;
constexpr std::size_t endless_effort = std::numeric_limits<std::size_t>::max();
constexpr std::uint64_t most_states_for_goals = 500;
constexpr double seconds_for_goals = 0.05;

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
         (!aim.lasts || evaluate(aim.recurring, play.nodes[node].state, stepper) == Truth::False));
    for (std::size_t i = 0; i < fairness.size(); ++i) {
      conditions[i][node] = fairness[i].is_first_order() &&
                            evaluate(fairness[i], play.nodes[node].state, stepper) == Truth::True;
    }
  }
  if (has_fair_cycle(play, is_short, conditions)) {
    return fmt::format("the strategy lets a {}run go on for ever without its goal",
                       fairness.empty() ? "" : "fair ");
  }
  return std::nullopt;
}

class TablePolicy final : public Policy {
 public:
  TablePolicy(const StrategyTable& table, std::vector<AgentId> members, bool is_next,
              Narrator& narrator)
      : table_(table), members_(std::move(members)), is_next_(is_next), narrator_(narrator) {
    for (const Row& row : table.rows) {
      by_state_.try_emplace({row.is_follow_up, row.when}, &row);
    }
  }

  Word remember(std::optional<Word> memory, const Word* /*state*/) override {
    return is_next_ && memory ? 1 : 0;
  }
  bool is_whole() const override { return table_.is_whole; }

  std::vector<std::size_t> choose(const Word* state, Word memory, const StepList& steps) override {
    const Row* row = row_for(narrator_.describe(state), memory == 1);
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; row != nullptr && i < steps.choices().size(); ++i) {
      const auto move_of = [&](AgentId member) -> const std::string& {
        return name_of(member, steps.moves(steps.choices()[i])[member]);
      };
      if (std::ranges::equal(members_, row->moves, {}, move_of)) {
        chosen.push_back(i);
      }
    }
    return chosen;
  }

 private:
  using Row = StrategyTable::Row;

  const Row* row_for(const std::vector<Fact>& facts, bool is_follow_up) const {
    if (!table_.is_decision_list) {
      const auto found = by_state_.find({is_follow_up, facts});
      return found == by_state_.end() ? nullptr : found->second;
    }
    const auto holds = [&](const Fact& fact) { return contains(facts, fact); };
    const auto found = std::ranges::find_if(table_.rows, [&](const Row& row) {
      return row.is_follow_up == is_follow_up && std::ranges::all_of(row.when, holds);
    });
    return found == table_.rows.end() ? nullptr : &*found;
  }

  const std::string& name_of(AgentId member, std::uint32_t move) {
    const auto [entry, is_new] = move_names_.try_emplace({member, move});
    if (is_new) {
      entry->second = narrator_.move_name(member, move);
    }
    return entry->second;
  }

  const StrategyTable& table_;
  std::vector<AgentId> members_;
  bool is_next_;
  Narrator& narrator_;
  std::map<std::pair<bool, std::vector<Fact>>, const Row*> by_state_;
  std::map<std::pair<AgentId, std::uint32_t>, std::string> move_names_;
};

class ControllerPolicy final : public Policy {
 public:
  explicit ControllerPolicy(const std::vector<ControllerNode>& nodes) : nodes_(nodes) {}

  Word remember(std::optional<Word> node, const Word* state) override {
    return node_after(nodes_, node, state);
  }
  std::vector<std::size_t> choose(const Word* /*state*/, Word node,
                                  const StepList& /*steps*/) override {
    return node == no_node ? std::vector<std::size_t>() : std::vector{nodes_[node].choice};
  }

 private:
  const std::vector<ControllerNode>& nodes_;
};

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
                                               std::span<const Path> paths, const Formula& property,
                                               Verdict verdict) const {
  const StateSpace& space = subject_.model->space();
  Stepper& stepper = narrator_.stepper();
  const std::vector<Formula> parts = subformulas_of(property, Op::CanForce);
  const auto part = std::ranges::find_if(
      parts, [&](const Formula& each) { return to_string(each) == table.goal; });
  const std::optional<Aim> aim = part == parts.end() ? std::nullopt : Aim::of(*part);
  if (!aim || !space.traits().is_game || (*part == property && verdict == Verdict::Violated)) {
    return {"the strategy is for no goal that the verdict rests on"};
  }
  std::vector<AgentId> members = part->agents();
  std::ranges::sort(members);
  const std::vector<std::string> names = space.agents();
  if (!std::ranges::equal(members, table.coalition, {}, [&](AgentId id) { return names[id]; })) {
    return {"the strategy is that of another coalition"};
  }
  const std::optional<State> start = narrator_.load(table.start);
  const auto has_start = [&](const Path& path) { return contains(path.states, *start); };
  if (!start || !(stepper.is_initial(start->data()) || std::ranges::any_of(paths, has_start))) {
    return {"the strategy starts in no state of the evidence"};
  }
  // A table that is cut short cannot be confirmed. The engine has paid for each state that it
  // lists.
  const std::size_t effort =
      (is_thorough_ ? thorough_effort : usual_effort / (table.is_whole ? 1 : 16)) +
      (table.is_decision_list ? 0 : effort_per_row * table.rows.size());
  Goals goals(subject_, stepper);
  TablePolicy policy(table, members, aim->is_next, narrator_);
  const Play play =
      play_out({*aim, std::ref(goals), space.traits().stops_repeat, !subject_.fairness.empty(),
                effort, names.size(), start, *part == property},
               policy, stepper, budget_);
  return {loss_in(play, *aim, subject_.fairness, stepper),
          extent_of(play, *aim, subject_.fairness)};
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
  ControllerPolicy policy(nodes);
  Goals goals(subject_, narrator_.stepper());
  const Play play = play_out({*aim, std::ref(goals), true, false, endless_effort}, policy,
                             narrator_.stepper(), budget_);
  if (!answer.quantity) {
    return {loss_in(play, *aim, {}, narrator_.stepper()), extent_of(play, *aim, {})};
  }
  if (!play.is_complete || play.start_count != 1) {
    return {};
  }
  const bool is_cost = property.measure().quantity == Measure::Quantity::Cost;
  const bool maximises = (property.measure().extremum == Measure::Extremum::Max) != aim->lasts;
  const std::optional<Play::Value> reached =
      value_of(play, aim->lasts ? Status::Lost : Status::Won, is_cost, maximises, budget_);
  if (!reached) {
    return {};
  }
  const double value = aim->lasts ? 1 - reached->value : reached->value;
  const double slack = (2 * precision + 1e-8) * std::max(1.0, value);
  const bool is_less = value < answer.quantity->lower - slack;
  if (!is_less && value <= answer.quantity->upper + slack) {
    return {std::nullopt, StrategyCheck::Whole};
  }
  if (reached->may_be_more && is_less != aim->lasts) {
    return {};
  }
  return {fmt::format("the strategy attains {}, not {}", value, answer.quantity->value)};
}

}  // namespace doxa
