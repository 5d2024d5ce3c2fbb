#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "doxa/model/model.hpp"

namespace doxa::testing {

/// A space whose states are numbers, given by functions.
struct Rules {
  StateSpace::Traits traits;
  std::size_t width = 1;  ///< The number is repeated in each word.
  Word initial_count = 1;
  /// Calls `add` for each outcome, and may open choices and report hazards on the sink.
  std::function<void(Word, StepSink&, const std::function<void(Word)>& add)> steps;
  std::function<Truth(Word, AtomId)> atom;
  std::function<Word(Word, AgentId)> view;
};

class RuleModel : public Model, private StateSpace, private Vocabulary {
 public:
  explicit RuleModel(Rules rules) : rules_(std::move(rules)) {}

  const StateSpace& space() const override { return *this; }
  Vocabulary& vocabulary() override { return *this; }
  std::vector<Property> properties() override { return {}; }

 private:
  class RuleStepper : public Stepper {
   public:
    explicit RuleStepper(const Rules& rules) : Stepper(rules.width), rules_(rules) {}

    void initial_states(StepSink& sink) override {
      for (Word state = 0; state < rules_.initial_count; ++state) {
        std::fill_n(sink.add(), rules_.width, state);
      }
    }
    void expand(const Word* state, StepSink& sink) override {
      rules_.steps(*state, sink,
                   [&](Word next) { std::fill_n(sink.add_outcome(), rules_.width, next); });
    }
    Truth evaluate(const Word* state, AtomId atom) override { return rules_.atom(*state, atom); }
    void view(const Word* state, AgentId agent, std::vector<Word>& seen) override {
      seen.push_back(rules_.view(*state, agent));
    }

   private:
    const Rules& rules_;
  };

  std::size_t width() const override { return rules_.width; }
  Traits traits() const override { return rules_.traits; }
  std::vector<std::string> agents() const override { return {"a0", "a1"}; }
  std::unique_ptr<Stepper> stepper() const override {
    return std::make_unique<RuleStepper>(rules_);
  }

  /// Atoms are p, q and r.
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& /*diagnostics*/) override {
    for (const char name : {'p', 'q', 'r'}) {
      if (cursor.accept(std::string(1, name))) {
        return Formula::atom(name - 'p', std::string(1, name));
      }
    }
    return std::nullopt;
  }
  AgentId agent(const Token& name) override { return name.is("a0") ? 0 : 1; }

  Rules rules_;
};

}  // namespace doxa::testing
