#pragma once

#include <gtest/gtest.h>

#include "doxa/logic/printer.hpp"
#include "support/lasso.hpp"
#include "support/naive_checker.hpp"
#include "support/recording.hpp"

namespace doxa::testing {

inline bool is_real_run(const Path& path, NaiveChecker& naive) {
  std::vector<std::size_t> states;
  bool real = true;
  for (const State& state : path.states) {
    const std::size_t next = naive.index_of(state);
    real &= naive.exists(next);
    real &= states.empty() ? path.is_support || naive.is_initial(next)
                           : naive.is_step(states.back(), next);
    states.push_back(next);
  }
  if (path.loop) {
    real &= naive.is_step(states.back(), states.at(*path.loop));
    for (const NaiveChecker::Set& set : naive.fairness()) {
      real &= std::ranges::any_of(std::span(states).subspan(*path.loop),
                                  [&](std::size_t state) { return set[state]; });
    }
  }
  return real;
}

/// What is wrong with the evidence for a verdict. Empty if nothing is.
inline std::string flaw_of_evidence(const Formula& formula, Verdict verdict,
                                    const std::vector<Path>& paths, NaiveChecker& naive) {
  for (const Path& path : paths) {
    if (!is_real_run(path, naive)) {
      return "a path is no fair run of the model";
    }
    if (path.link && !path.link->unrelated) {
      const std::size_t there =
          naive.index_of(paths.at(path.link->path).states.at(path.link->position));
      const std::size_t here = naive.index_of(path.states.at(path.link->own_position));
      if (path.link->agents.empty() ? here != there
                                    : !naive.look_alike(here, there, path.link->agents)) {
        return "a path is linked to a state that looks different";
      }
    }
  }
  const Path& run = paths.at(0);
  const bool holds = verdict != Verdict::Violated;
  const StateValue value = [&](const Formula& part, std::size_t position) {
    return naive.label(part)[naive.index_of(run.states[position])] != 0;
  };
  if (value(formula, 0) != holds) {
    return "the run starts in a state that does not bear out the verdict";
  }
  if (formula.op() == (holds ? Op::Exists : Op::All) && run.loop &&
      evaluate_on_lasso(formula.operand(), run.states.size(), *run.loop, value) != holds) {
    return "the lasso does not bear out the verdict";
  }
  return {};
}

/// Compares each decided verdict, and its evidence, with the naive checker. Returns how many
/// formulas were decided.
inline std::size_t expect_sound(const Model& model, const std::vector<Formula>& formulas,
                                const Setting& setting, const Recording& recording) {
  NaiveChecker naive(model.space(), setting.fairness);
  std::size_t decided = 0;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    SCOPED_TRACE(to_string(formulas[i]));
    const Answer& answer = recording.answers.at(i);
    if (answer.verdict == Verdict::Unknown) {
      EXPECT_TRUE(answer.reason);
      continue;
    }
    ++decided;
    EXPECT_EQ(answer.verdict, naive.verdict(formulas[i]));
    if (answer.verdict == Verdict::Holds) {
      EXPECT_EQ(answer.vacuity.has_value(), naive.is_vacuous(formulas[i]));
    }
    if (answer.verdict == Verdict::Violated || answer.evidence) {
      EXPECT_EQ(flaw_of_evidence(formulas[i], answer.verdict, answer.evidence.value().paths, naive),
                "");
    }
  }
  return decided;
}

}  // namespace doxa::testing
