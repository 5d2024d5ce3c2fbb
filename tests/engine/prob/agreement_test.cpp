// The oracle tries every way of fixing one choice in each state, and solves each chain by dense
// Gaussian elimination. It shares no algorithm with the engine.

#include <gmpxx.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "doxa/engine/prob/engine.hpp"
#include "doxa/logic/parser.hpp"
#include "engine/prob/table_model.hpp"
#include "support/random_scale.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

using Rows = std::vector<TableModel::Row>;
using Value = std::optional<mpq_class>;  ///< Nothing is infinity.
/// Of the labels before and after a step: 1 if the run is then accepted, -1 if rejected, else 0.
using Judge = int (*)(unsigned, unsigned);

Answer ask(TableModel& model, const std::string& text, const EngineOptions& options = {}) {
  const Source source("formula", text);
  Diagnostics diagnostics;
  const Formula formula = parse_formula(source.at(0, text.size()), model, diagnostics);
  return record(prob_engine::engines()[0].check, model, {formula}, {.options = options})
      .answers.at(0);
}

Rows random_rows(Random& random) {
  Rows rows(2 + random.below(5));
  const bool is_acyclic = random.one_in(3);
  for (TableModel::Row& row : rows) {
    const std::size_t least = is_acyclic ? &row - rows.data() + 1 : 0;
    row.label = (random.one_in(4) ? 0 : 1) | (&row != rows.data() && random.one_in(3) ? 2 : 0);
    row.choices.resize(least == rows.size() || random.one_in(8) ? 0 : 1 + random.below(2));
    for (TableModel::Choice& choice : row.choices) {
      choice.cost =
          random.one_in(2) ? Ratio{} : Ratio{static_cast<std::int64_t>(random.below(5)), 3};
      for (std::size_t count = 1 + random.below(3); count > 0; --count) {
        choice.outcomes.emplace_back(least + random.below(rows.size() - least),
                                     1 + random.below(9));
      }
    }
  }
  return rows;
}

TableModel::Choice choice_or_stop(const Rows& rows, Word state, std::size_t index) {
  return rows[state].choices.empty() ? TableModel::Choice{{{state, 1}}}
                                     : rows[state].choices[index];
}

mpq_class share(const TableModel::Choice& choice, std::uint64_t weight) {
  mpq_class total;
  for (const auto& outcome : choice.outcomes) {
    total += outcome.second;
  }
  return weight / total;
}

/// Calls `visit` with each chain that fixes a choice in every state.
template <typename Visit>
void for_each_chain(const Rows& rows, Visit visit) {
  for (unsigned picks = 0; picks < 1U << rows.size(); ++picks) {
    Rows chain = rows;
    bool exists = true;
    for (Word state = 0; state < rows.size() && exists; ++state) {
      const unsigned pick = (picks >> state) & 1U;
      exists = pick == 0 || rows[state].choices.size() == 2;
      chain[state].choices = {choice_or_stop(rows, state, exists ? pick : 0)};
    }
    if (exists) {
      visit(chain);
    }
  }
}

std::vector<mpq_class> solve_chain(const Rows& chain, Judge judge, bool is_cost) {
  const std::size_t size = chain.size();
  std::vector<bool> hopeful(size);
  for (std::size_t round = 0; round < size * size; ++round) {
    const TableModel::Row& row = chain[round % size];
    for (const auto& [to, weight] : row.choices[0].outcomes) {
      const int verdict = judge(row.label, chain[to].label);
      hopeful[round % size] =
          hopeful[round % size] || verdict == 1 || (verdict == 0 && hopeful[to]);
    }
  }
  std::vector<std::vector<mpq_class>> matrix(size, std::vector<mpq_class>(size + 1));
  for (std::size_t state = 0; state < size; ++state) {
    matrix[state][state] = 1;
    const TableModel::Choice& choice = chain[state].choices[0];
    for (const auto& [to, weight] :
         hopeful[state] ? choice.outcomes : decltype(choice.outcomes){}) {
      const int verdict = judge(chain[state].label, chain[to].label);
      const mpq_class cost = mpq_class(choice.cost.numerator) / choice.cost.denominator;
      matrix[state][to] -= verdict == 0 ? share(choice, weight) : 0;
      matrix[state][size] +=
          share(choice, weight) * (is_cost ? cost : mpq_class(verdict == 1 ? 1 : 0));
    }
  }
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t row = 0; row < size; ++row) {
      const mpq_class factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (std::size_t column = 0; column <= size && row != pivot; ++column) {
        matrix[row][column] -= factor * matrix[pivot][column];
      }
    }
  }
  std::vector<mpq_class> values;
  values.reserve(size);
  for (std::size_t state = 0; state < size; ++state) {
    values.emplace_back(matrix[state][size] / matrix[state][state]);
  }
  return values;
}

Value chain_value(const Rows& chain, Judge judge, bool is_cost) {
  mpq_class probability = solve_chain(chain, judge, false)[0];
  if (!is_cost) {
    return probability;
  }
  return probability == 1 ? Value(solve_chain(chain, judge, true)[0]) : std::nullopt;
}

Value optimum(const Rows& rows, Judge judge, bool is_cost, bool maximise) {
  std::vector<Value> values;
  for_each_chain(rows,
                 [&](const Rows& chain) { values.push_back(chain_value(chain, judge, is_cost)); });
  const auto less = [](const Value& left, const Value& right) {
    return left && (!right || *left < *right);
  };
  return maximise ? std::ranges::max(values, less) : std::ranges::min(values, less);
}

mpq_class bounded_optimum(const Rows& rows, Word state, int steps, bool maximise) {
  if (rows[state].label != 1 || steps == 0) {
    return rows[state].label >= 2 ? 1 : 0;
  }
  std::vector<mpq_class> values;
  for (std::size_t i = 0; i == 0 || i < rows[state].choices.size(); ++i) {
    const TableModel::Choice choice = choice_or_stop(rows, state, i);
    values.emplace_back();
    for (const auto& [to, weight] : choice.outcomes) {
      values.back() += share(choice, weight) * bounded_optimum(rows, to, steps - 1, maximise);
    }
  }
  return maximise ? std::ranges::max(values) : std::ranges::min(values);
}

void expect_contains(const Answer& answer, const Value& value) {
  ASSERT_TRUE(answer.quantity) << summary_of(answer.reason);
  const Quantity& found = *answer.quantity;
  EXPECT_TRUE(std::isinf(found.lower) ? !value : !value || found.lower <= *value) << found.lower;
  EXPECT_TRUE(std::isinf(found.upper) || (value && *value <= found.upper)) << found.upper;
}

/// Asks for the value in each way: rounded, exactly, with a strategy, as a bound, and in part.
void expect_value(TableModel& model, const std::string& head, const std::string& path,
                  const Value& value) {
  const std::string query = head + "=? [" + path + "]";
  SCOPED_TRACE(query + " should be " + (value ? value->get_str() : "infinite"));
  for (const bool strategy : {false, true}) {
    const Answer rounded = ask(model, query, {.strategy = strategy});
    expect_contains(rounded, value);
    EXPECT_EQ(rounded.verdict, Verdict::Holds);
    EXPECT_TRUE(value ? rounded.quantity->upper - rounded.quantity->lower <= 1e-6
                      : std::isinf(rounded.quantity->lower));
  }
  EXPECT_EQ(ask(model, query, {.exact = true, .strategy = true}).quantity->exact,
            value ? value->get_str() : "infinity");
  if (value) {
    EXPECT_EQ(ask(model, head + ">=" + value->get_str() + " [" + path + "]").verdict,
              Verdict::Holds);
    EXPECT_EQ(ask(model, head + "<" + value->get_str() + " [" + path + "]").verdict,
              Verdict::Violated);
  }
  model.rows.back().is_cut_off = true;
  expect_contains(ask(model, query), value);
  model.rows.back().is_cut_off = false;
}

/// The chain that a controller makes of the table. Where it is silent, the first choice is taken.
Rows follow(const Rows& rows, const std::vector<ControllerNode>& controller) {
  Rows chain;
  const auto offset = static_cast<Word>(controller.size());
  const auto add = [&](Word state, std::size_t index, const std::vector<std::size_t>& next) {
    TableModel::Choice choice = choice_or_stop(rows, state, index);
    for (auto& outcome : choice.outcomes) {
      const auto node =
          std::ranges::find(next, outcome.first, [&](auto i) { return controller[i].state[0]; });
      outcome.first = node == next.end() ? offset + outcome.first : *node;
    }
    chain.push_back({rows[state].label, {choice}});
  };
  for (const ControllerNode& node : controller) {
    add(node.state[0], node.choice, node.next);
  }
  for (Word state = 0; state < rows.size(); ++state) {
    add(state, 0, {});
  }
  return chain;
}

TEST(ProbAgreement, ValuesAndStrategiesMatchBruteForce) {
  const Judge finally = [](unsigned, unsigned to) { return to >= 2 ? 1 : 0; };
  const Judge until = [](unsigned from, unsigned to) { return from != 1 ? -1 : to >= 2 ? 1 : 0; };
  const Judge two_steps = [](unsigned from, unsigned to) {
    return from >= 2 && to % 2 == 0 ? 1 : 0;
  };
  const std::tuple<const char*, const char*, Judge> queries[] = {{"P", "F b", finally},
                                                                 {"P", "a U b", until},
                                                                 {"P", "F (b & X !a)", two_steps},
                                                                 {"R", "F b", finally}};
  for (std::uint64_t seed = 0; seed < 60 * random_scale() && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    TableModel model;
    model.rows = random_rows(random);
    EXPECT_EQ(ask(model, "Pmax>0 [a U b]").verdict,
              *optimum(model.rows, until, false, true) > 0 ? Verdict::Holds : Verdict::Violated);
    for (const bool maximise : {false, true}) {
      const std::string extremum = maximise ? "max" : "min";
      for (const auto& [letter, path, judge] : queries) {
        const bool is_cost = *letter == 'R';
        const Value best = optimum(model.rows, judge, is_cost, maximise);
        expect_value(model, letter + extremum, path, best);
        const Answer answer =
            ask(model, letter + extremum + "=? [" + path + "]", {.strategy = true});
        if (best) {
          const Value got = chain_value(
              follow(model.rows, answer.evidence.value().controller.value()), judge, is_cost);
          EXPECT_TRUE(got && abs(*got - *best) <= 1e-6) << letter << extremum << path;
        }
      }
      expect_value(model, "P" + extremum, "G !b",
                   mpq_class(1 - *optimum(model.rows, finally, false, !maximise)));
      const int steps = static_cast<int>(seed % 5);
      expect_value(model, "P" + extremum, "a U<=" + std::to_string(steps) + " b",
                   bounded_optimum(model.rows, 0, steps, maximise));
    }
  }
}

/// Whether every run of the chain from state 0 stays in `a` and meets `b`: once, or again and
/// again.
bool always_wins(const Rows& chain, bool again) {
  std::vector<bool> wins(chain.size(), true);
  for (std::size_t outer = 0; outer <= chain.size(); ++outer) {
    std::vector<bool> reaches(chain.size());
    for (std::size_t round = 0; round < chain.size() * chain.size(); ++round) {
      const TableModel::Row& row = chain[round % chain.size()];
      const auto goes_well = [&](auto to) {
        return row.label >= 2 ? wins[to.first] : reaches[to.first];
      };
      reaches[round % chain.size()] =
          (row.label >= 2 && !again) ||
          (row.label % 2 == 1 && std::ranges::all_of(row.choices[0].outcomes, goes_well));
    }
    wins = reaches;
  }
  return wins[0];
}

TEST(ProbAgreement, ForcingMatchesBruteForce) {
  const Formula a = Formula::atom(0, "a");
  const Formula b = Formula::atom(1, "b");
  std::size_t won = 0;
  for (std::uint64_t seed = 0; seed < 400 * random_scale(); ++seed) {
    Random random(seed);
    TableModel model;
    model.rows = random_rows(random);
    for (const bool again : {false, true}) {
      bool can_win = false;
      for_each_chain(model.rows,
                     [&](const Rows& chain) { can_win = can_win || always_wins(chain, again); });
      const Formula path = again ? unary(Op::Globally, binary(Op::And, a, unary(Op::Finally, b)))
                                 : binary(Op::Until, a, b);
      const Answer answer = record(prob_engine::engines()[0].check, model,
                                   {Formula::make(Op::CanForce, {path}, "agent", {0})},
                                   {.options = {.strategy = true}})
                                .answers.at(0);
      ASSERT_EQ(answer.verdict, can_win ? Verdict::Holds : Verdict::Violated) << seed;
      ASSERT_TRUE(!can_win ||
                  always_wins(follow(model.rows, answer.evidence->controller.value()), again))
          << seed;
      won += can_win ? 1 : 0;
    }
  }
  EXPECT_GT(won, 50 * random_scale());
}

/// Haddad and Monmege's chain: two long arms that nearly always fall back to the start. Value
/// iteration creeps so slowly that it seems to have converged near 0.
TEST(ProbAgreement, AChainThatFoolsValueIterationGetsItsValue) {
  for (const Word length : {5U, 20U, 100U}) {
    TableModel model;
    model.rows.push_back({0, {{{{1, 7}, {2, 3}}}}});
    for (Word state = 1; state <= 2 * length; ++state) {
      model.rows.push_back({0, {{{{state + 2, 1}, {0, 1}}}}});
    }
    model.rows.insert(model.rows.end(), {{2, {}}, {0, {}}});
    const Answer answer = ask(model, "P=? [F b]");
    expect_contains(answer, mpq_class(7, 10));
    EXPECT_NEAR(answer.quantity->value, 0.7, 1e-6);
    EXPECT_EQ(ask(model, "P>0.7 [F b]").verdict, Verdict::Violated);
  }
}

TEST(ProbAgreement, AWitnessProvesNothingOfInitialStatesThatWereNotSeen) {
  TableModel model;
  model.rows = {{1, {{{{1, 1}}}}}, {2, {}}};
  EXPECT_EQ(ask(model, "Pmax>0 [a U b]").verdict, Verdict::Holds);
  model.hides_starts = true;
  EXPECT_EQ(ask(model, "Pmax>0 [a U b]").verdict, Verdict::Unknown);
}

TEST(ProbAgreement, WhatCannotBeAnsweredIsUnknownWithAReason) {
  TableModel model;
  model.rows = {{0, {{{{1, 1}}}, {{{2, 1}}}}}, {2, {}}, {0, {}}};
  for (const char* text :
       {"P=? [F b]", "Pmax=? [G F b]", "AG P>=0.5 [F b]", "Pmax=? [F P>0 [X b]]"}) {
    const Answer answer = ask(model, text);
    EXPECT_TRUE(answer.verdict == Verdict::Unknown && answer.reason) << text;
  }
  EXPECT_EQ(ask(model, "Pmax=? [X AG b]").quantity->value, 1);
}

}  // namespace
}  // namespace doxa::testing
