#pragma once

#include "doxa/model/model.hpp"

namespace doxa::testing {

/// A decision process given as a table. It starts in state 0, and the atoms are bits of a label.
struct TableModel : Model, StateSpace, Vocabulary {
  struct Choice {
    std::vector<std::pair<Word, std::uint64_t>> outcomes;  ///< Targets and weights.
    Ratio cost;
  };
  struct Row {
    unsigned label = 0;
    std::vector<Choice> choices;
    bool is_cut_off = false;
  };

  struct TableStepper : Stepper {
    explicit TableStepper(const TableModel& model)
        : Stepper(1), rows(model.rows), hides_starts(model.hides_starts) {}

    void initial_states(StepSink& sink) override {
      *sink.add() = 0;
      if (hides_starts) {
        sink.report({Hazard::Kind::Cutoff, "cut off"});
      }
    }
    void expand(const Word* state, StepSink& sink) override {
      if (rows[*state].is_cut_off) {
        sink.report({Hazard::Kind::Cutoff, "cut off"});
        return;
      }
      for (const Choice& choice : rows[*state].choices) {
        sink.begin_choice({}, choice.cost);
        for (const auto& [target, weight] : choice.outcomes) {
          *sink.add_outcome(weight) = target;
        }
      }
    }
    Truth evaluate(const Word* state, AtomId atom) override {
      return truth_of(((rows[*state].label >> atom) & 1U) != 0);
    }

    const std::vector<Row>& rows;
    bool hides_starts;
  };

  const StateSpace& space() const override { return *this; }
  Vocabulary& vocabulary() override { return *this; }
  std::vector<Property> properties() override { return {}; }
  std::size_t width() const override { return 1; }
  Traits traits() const override { return {.stops_repeat = true, .has_probabilities = true}; }
  std::vector<std::string> agents() const override { return {"agent"}; }
  std::unique_ptr<Stepper> stepper() const override {
    return std::make_unique<TableStepper>(*this);
  }
  AgentId agent(const Token& /*name*/) override { return 0; }

  /// `a` is the label's bit 0, and `b` its bit 1.
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& /*diagnostics*/) override {
    if (!cursor.accept("a") && !cursor.accept("b")) {
      return std::nullopt;
    }
    return Formula::atom(cursor.previous().is("b") ? 1 : 0, std::string(cursor.previous().text));
  }

  std::vector<Row> rows;
  bool hides_starts = false;  ///< There may be further initial states.
};

}  // namespace doxa::testing
