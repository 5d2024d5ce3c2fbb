#include "doxa/engine/bdd/checking/game.hpp"

#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {
namespace {

class RuleWriter {
 public:
  RuleWriter(const Game& game, const Game::Objective& objective, bool wants_whole)
      : game_(game),
        objective_(objective),
        moves_(game.moves()),
        symbols_(game.region().machine().symbols()),
        system_(symbols_.system()),
        wants_whole_(wants_whole) {
    game.thwarted(objective, &stages_);
    const bool has_goal = objective.op == Op::Finally || objective.op == Op::Until;
    playing_ = has_goal ? objective.missed : objective.existing;
    // A run that has strayed from an "until" must stay unfair, even where its goal is met.
    for (std::size_t i = 0; objective.op == Op::Until && i < stages_.size(); ++i) {
      playing_ |= stages_[i].won;
    }
    if (game.region().stops_repeat()) {
      playing_ -= game.region().stops();
    }
  }

  /// Returns the states that the last moves lead to.
  Bdd write(const Bdd& start, bool is_follow_up, Strategy& strategy) {
    Bdd last = follow_from(start);
    strategy.is_whole = strategy.is_whole && is_whole_;
    Bdd uncovered = is_whole_ ? union_of(layers_) : Bdd();
    for (Bdd layer : layers_) {
      while (is_whole_ ? layer.meets(uncovered) : !layer.empty()) {
        if (strategy.rules.size() == most_rules && !wants_whole_) {
          strategy.is_whole = false;
          return {};
        }
        Bdd& left = is_whole_ ? uncovered : layer;
        strategy.rules.emplace_back(cover(symbols_.pick(layer & left), left)).is_follow_up =
            is_follow_up;
      }
    }
    return last;
  }

 private:
  static constexpr std::size_t most_rules = 40;
  static constexpr std::uint64_t most_play = 100'000;

  /// One winning move for each of `states` that has any: the least, bit by bit.
  Bdd moves_for(Bdd states) const {
    Bdd chosen;
    for (const Game::Stage& stage : stages_) {
      if (states.meets(stage.won)) {
        chosen |= game_.moves_avoiding(stage.avoided, states & stage.won);
        states -= stage.won;
      }
    }
    for (const Var bit : moves_.input_bits.support()) {
      const Bdd can_clear = and_exists(chosen, Bdd::literal(bit, false), moves_.input_bits);
      chosen -= can_clear & Bdd::literal(bit);
    }
    return chosen;
  }

  /// Plays the strategy out, unless that is a long job.
  Bdd follow_from(const Bdd& start) {
    const std::uint64_t end = work_done() + most_play;
    Bdd seen = start;
    Bdd next;
    for (Bdd layer = start & playing_; !layer.empty();) {
      if (work_done() > end && !layers_.empty() && !wants_whole_) {
        is_whole_ = false;
        break;
      }
      const Bdd chosen = moves_for(layer);
      chosen_ |= chosen;
      layers_.push_back(layer);
      next = exists(moves_.outcomes.step(chosen, Direction::Forward), moves_.input_bits);
      layer = objective_.op == Op::Next ? Bdd() : (next & playing_) - seen;
      seen |= layer;
    }
    return next;
  }

  /// The rule for `state`, made as general as the uncovered states allow, which it then leaves.
  Strategy::Rule cover(const Bdd& state, Bdd& uncovered) const {
    const std::vector<Value> values = symbols_.values(chosen_ & state);
    Strategy::Rule rule{game_.region().machine().path_of({state}).states.front()};
    rule.moves.resize(system_.agents.size());
    Bdd move = Bdd::all();
    for (const VariableId input : moves_.inputs) {
      const Variable& variable = system_.variables[input];
      move &= symbols_.has_value(input, values[input]);
      rule.moves[*variable.owner] = values[input] - variable.range.low;
    }

    // States that the play has not come to may need any move.
    const Bdd elsewhere =
        is_whole_ ? uncovered - and_exists(chosen_, move, moves_.input_bits) : !state;
    Bdd situation = state;
    for (VariableId id = 0; id < values.size(); ++id) {
      if (system_.variables[id].is_input || symbols_.bits(id).empty()) {
        continue;
      }
      if (const Bdd wider = exists(situation, symbols_.cube({&id, 1})); !wider.meets(elsewhere)) {
        situation = wider;
      } else {
        rule.variables.push_back(id);
      }
    }
    uncovered -= situation;
    return rule;
  }

  const Game& game_;
  const Game::Objective& objective_;
  const Machine::Moves& moves_;
  const Symbols& symbols_;
  const System& system_;
  bool wants_whole_;
  std::vector<Game::Stage> stages_;
  Bdd playing_;  ///< Where a move is still needed.
  Bdd chosen_;
  std::vector<Bdd> layers_;
  bool is_whole_ = true;
};

}  // namespace

void add_winning_rules(const Game& game, const Game::Objective& objective, const Bdd& start,
                       bool wants_whole, Strategy& strategy) {
  const Bdd last = RuleWriter(game, objective, wants_whole).write(start, false, strategy);
  // Where the next state misses the goal, the coalition has won because it can keep the run unfair.
  if (objective.op == Op::Next && last.meets(objective.missed)) {
    const Game::Objective unfairness{
        Op::Finally, objective.existing, objective.existing, {}, objective.fairness};
    RuleWriter(game, unfairness, wants_whole).write(last & objective.missed, true, strategy);
  }
}

}  // namespace doxa::bdd_engine
