#include "doxa/engine/bdd/checking/strategy.hpp"

#include <algorithm>

#include "doxa/engine/bdd/diagram/manager.hpp"

namespace doxa::bdd_engine {
namespace {

class RuleWriter {
 public:
  RuleWriter(const Game& game, const Game::Objective& objective)
      : game_(game),
        objective_(objective),
        moves_(game.moves()),
        symbols_(game.region().machine().symbols()),
        system_(symbols_.system()) {
    game.thwarted(objective, &stages_);
    const bool has_goal = objective.op == Op::Finally || objective.op == Op::Until;
    playing_ = has_goal ? objective.missed : objective.existing;
    if (game.region().stops_repeat()) {
      playing_ -= game.region().stops();
    }
  }

  std::vector<std::string> write(const Bdd& start) {
    if (!follow_from(start)) {
      return {};
    }
    std::vector<std::string> rules;
    Bdd uncovered = is_whole_ ? union_of(layers_) : Bdd();
    for (Bdd layer : layers_) {
      while (is_whole_ ? layer.meets(uncovered) : !layer.empty()) {
        if (rules.size() == most_rules) {
          rules.emplace_back(further_states);
          return rules;
        }
        Bdd& left = is_whole_ ? uncovered : layer;
        rules.push_back(cover(symbols_.pick(layer & left), left, rules.empty()));
      }
    }
    if (!is_whole_) {
      rules.emplace_back(further_states);
    }
    return rules;
  }

 private:
  static constexpr std::size_t most_rules = 40;
  static constexpr std::uint64_t most_play = 100'000;
  static constexpr const char* further_states = "and so on, in further states";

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

  /// Plays the strategy out, unless that is a long job. Returns false if it comes to a state for
  /// which it has no move, or still might: only a fair Until can be won without such a strategy.
  bool follow_from(const Bdd& start) {
    const std::uint64_t end = work_done() + most_play;
    Bdd seen = start;
    for (Bdd layer = start & playing_; !layer.empty();) {
      if (work_done() > end && !layers_.empty()) {
        is_whole_ = false;
        return objective_.op != Op::Until || objective_.fairness.empty();
      }
      const Bdd chosen = moves_for(layer);
      if (exists(chosen, moves_.input_bits) != layer) {
        return false;
      }
      chosen_ |= chosen;
      layers_.push_back(layer);
      const Bdd next = exists(moves_.outcomes.step(chosen, Direction::Forward), moves_.input_bits);
      layer = objective_.op == Op::Next ? Bdd() : (next & playing_) - seen;
      seen |= layer;
    }
    return true;
  }

  std::string value_name(VariableId id, Value value) const {
    const Variable& variable = system_.variables[id];
    return variable.value_names.empty() ? std::to_string(value)
                                        : variable.value_names[value - variable.range.low];
  }

  std::string full_name(VariableId id) const {
    const Variable& variable = system_.variables[id];
    return (variable.owner ? system_.agents[*variable.owner].name + "." : "") + variable.name;
  }

  static void append(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ", ") + item;
  }

  /// The rule for `state`, made as general as the uncovered states allow, which it then leaves.
  std::string cover(const Bdd& state, Bdd& uncovered, bool is_first) const {
    const std::vector<Value> values = symbols_.values(chosen_ & state);
    Bdd move = Bdd::all();
    std::string deeds;
    for (const VariableId input : moves_.inputs) {
      move &= symbols_.has_value(input, values[input]);
      append(deeds, system_.agents[*system_.variables[input].owner].name + " does " +
                        value_name(input, values[input]));
    }

    // States that the play has not come to may need any move.
    const Bdd elsewhere =
        is_whole_ ? uncovered - and_exists(chosen_, move, moves_.input_bits) : !state;
    Bdd situation = state;
    std::string condition;
    for (VariableId id = 0; id < values.size(); ++id) {
      if (system_.variables[id].is_input || symbols_.bits(id).empty()) {
        continue;
      }
      if (const Bdd wider = exists(situation, symbols_.cube({&id, 1})); !wider.meets(elsewhere)) {
        situation = wider;
      } else {
        append(condition, full_name(id) + " = " + value_name(id, values[id]));
      }
    }
    uncovered -= situation;
    if (condition.empty()) {
      condition = is_first ? "always" : "otherwise";
    } else {
      condition = (is_first ? "when " : "else when ") + condition;
    }
    return condition + ": " + (deeds.empty() ? "there is no choice to make" : deeds);
  }

  const Game& game_;
  const Game::Objective& objective_;
  const Machine::Moves& moves_;
  const Symbols& symbols_;
  const System& system_;
  std::vector<Game::Stage> stages_;
  Bdd playing_;  ///< Where a move is still needed.
  Bdd chosen_;
  std::vector<Bdd> layers_;
  bool is_whole_ = true;
};

}  // namespace

std::vector<std::string> winning_rules(const Game& game, const Game::Objective& objective,
                                       const Bdd& start) {
  return RuleWriter(game, objective).write(start);
}

}  // namespace doxa::bdd_engine
