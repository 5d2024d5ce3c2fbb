#include "doxa/engine/bdd/checking/strategy.hpp"

#include <algorithm>

namespace doxa::bdd_engine {
namespace {

class RuleWriter {
 public:
  RuleWriter(const Game& game, const Game::Threat& threat)
      : game_(game),
        threat_(threat),
        moves_(game.moves()),
        symbols_(game.region().machine().symbols()),
        system_(symbols_.system()) {
    game.thwarted(threat, &stages_);
    const bool has_goal = threat.op == Op::Finally || threat.op == Op::Until;
    playing_ = has_goal ? threat.missed : threat.existing;
    if (game.region().stops_repeat()) {
      playing_ -= game.region().stops();
    }
  }

  std::vector<std::string> write(const Bdd& start) {
    if (!follow_from(start)) {
      return {};
    }
    std::vector<std::string> rules;
    Bdd uncovered = union_of(layers_);
    for (const Bdd& layer : layers_) {
      while (layer.meets(uncovered)) {
        if (rules.size() == most_rules) {
          rules.push_back("and so on, in " + count_solutions(uncovered, symbols_.state_bits()) +
                          " further states");
          return rules;
        }
        rules.push_back(cover(symbols_.pick(layer & uncovered), uncovered, rules.empty()));
      }
    }
    return rules;
  }

 private:
  static constexpr std::size_t most_rules = 40;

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

  /// Plays the strategy out. Returns false if it comes to a state for which it has no move.
  bool follow_from(const Bdd& start) {
    Bdd seen = start;
    for (Bdd layer = start & playing_; !layer.empty();) {
      const Bdd chosen = moves_for(layer);
      if (exists(chosen, moves_.input_bits) != layer) {
        return false;
      }
      chosen_ |= chosen;
      layers_.push_back(layer);
      const Bdd next = exists(moves_.outcomes.step(chosen, Direction::Forward), moves_.input_bits);
      layer = threat_.op == Op::Next ? Bdd() : (next & playing_) - seen;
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

    const Bdd elsewhere = uncovered - and_exists(chosen_, move, moves_.input_bits);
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
  const Game::Threat& threat_;
  const Machine::Moves& moves_;
  const Symbols& symbols_;
  const System& system_;
  std::vector<Game::Stage> stages_;
  Bdd playing_;  ///< Where a move is still needed.
  Bdd chosen_;
  std::vector<Bdd> layers_;
};

}  // namespace

std::vector<std::string> winning_rules(const Game& game, const Game::Threat& threat,
                                       const Bdd& start) {
  return RuleWriter(game, threat).write(start);
}

}  // namespace doxa::bdd_engine
