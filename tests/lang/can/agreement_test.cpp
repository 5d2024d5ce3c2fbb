#include <gtest/gtest.h>

#include <functional>

#include "doxa/model/narrator.hpp"
#include "lang/can/naive_agent.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"

namespace doxa::testing {
namespace {

using naive::Interpreter;
using StepTest = std::function<bool(const Interpreter::State&, const Interpreter::State&)>;

/// "H" or "V" for: every run, and then some run, has a step that passes `test`.
std::string eventually(const Interpreter& graph, const StepTest& test) {
  std::string letters;
  for (const bool every : {true, false}) {
    std::vector<bool> good(graph.states.size());
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t state = good.size(); state-- > 0;) {
        const auto leads_on = [&](std::size_t to) {
          return good[to] || test(graph.states[state], graph.states[to]);
        };
        const auto& next = graph.next[state];
        const bool now = next.empty() ? leads_on(state)
                         : every      ? std::ranges::all_of(next, leads_on)
                                      : std::ranges::any_of(next, leads_on);
        changed = changed || now != good[state];
        good[state] = now;
      }
    }
    letters += good[0] ? "H" : "V";
  }
  return letters;
}

std::string naive_verdicts(const Interpreter& graph) {
  const auto ends = [](naive::Term::Kind kind) -> StepTest {
    return [kind](auto& from, auto& to) { return from.has(kind) && to.intentions.empty(); };
  };
  return eventually(graph, ends(naive::Term::Nil)) + eventually(graph, ends(naive::Term::Fail)) +
         eventually(graph, [](auto& from, auto&) { return from.beliefs % 4 == 1; });
}

std::set<std::string> naive_findings(const naive::Program& program, const Interpreter& tagged) {
  std::set<std::string> texts{"the action 'mention' is never carried out"};
  for (const std::size_t event : program.external) {
    texts.insert("the event 'e" + std::to_string(event) + "' " +
                 (tagged.succeeded.contains(event) ? "can" : "cannot") + " succeed and " +
                 (tagged.failed.contains(event) ? "can" : "cannot") + " fail");
  }
  for (std::size_t plan = 0; plan < program.plans.size(); ++plan) {
    if (!tagged.chosen.contains(plan)) {
      texts.insert("the plan for 'e" + std::to_string(program.plans[plan].event) + "' on line " +
                   std::to_string(plan + 6) + " is never chosen");
    }
  }
  for (std::size_t action = 0; action < program.actions.size(); ++action) {
    if (!tagged.executed.contains(action)) {
      texts.insert("the action 'a" + std::to_string(action) + "' is never carried out");
    }
  }
  return texts;
}

Settings settings_for(const naive::Program& program, std::uint64_t seed) {
  Settings settings{.formulas = {"AF (b0 & !b1)", "EF (b0 & !b1)"},
                    .threads = seed % 4 == 0 ? 2U : 1U};
  if (program.blocking_parallel) {
    settings.flags["--blocking-parallel"];
  }
  if (program.blocking_failure) {
    settings.flags["--blocking-failure"];
  }
  return settings;
}

TEST(CanAgreement, CountsVerdictsAndFindingsMatchANaiveInterpreter) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 150 * random_scale(); ++seed) {
    const naive::Program program = naive::RandomPrograms(seed).next();
    Interpreter plain(program, false);
    Interpreter tagged(program, true);
    if (!tagged.explore(random_scale() > 1 ? 3000 : 500)) {
      continue;
    }
    ASSERT_TRUE(plain.explore(3000));
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + program.text());
    const Checked checked = check_text("random.can", program.text(), settings_for(program, seed));
    ASSERT_EQ(checked.truths(), naive_verdicts(plain)) << checked.messages();
    ASSERT_EQ(checked.states(), std::to_string(plain.states.size()));
    std::set<std::string> findings;
    for (const auto& finding : checked.report.runs[0].findings) {
      findings.insert(finding.text);
    }
    ASSERT_EQ(findings, naive_findings(program, tagged));
    ++compared;
  }
  EXPECT_GT(compared, 60 * random_scale());
}

/// Along random runs: what one copy of the model saves, a second copy loads, with other ids.
TEST(CanAgreement, SavedStatesCarryOverToAnotherCopy) {
  for (std::uint64_t seed = 0; seed < 100 * random_scale(); ++seed) {
    const std::string text = naive::RandomPrograms(seed).next().text();
    SCOPED_TRACE(text);
    Settings settings;
    if (seed % 3 == 0) {
      settings.flags["--fair"];
    }
    const LoadedFile first(request_for("random.can", text, settings));
    const LoadedFile second(request_for("random.can", text, settings));
    const auto writer = first.subjects()[0].model->space().narrator();
    const auto reader = second.subjects()[0].model->space().narrator();
    Random random(seed);
    std::vector<State> run{*writer->stepper().sample_initial(random)};
    std::vector<Hazard> hazards;
    for (State next = run[0];
         run.size() < 40 &&
         writer->stepper().sample_step(run.back().data(), random, next.data(), hazards);) {
      run.push_back(next);
    }
    std::optional<State> later;
    for (auto state = run.rbegin(); state != run.rend(); ++state) {
      std::string saved = writer->save(state->data());
      const std::optional<State> loaded = reader->load(saved);
      ASSERT_TRUE(loaded) << saved;
      ASSERT_EQ(reader->describe(loaded->data()), writer->describe(state->data()));
      ASSERT_TRUE(!later || !reader->describe_step(loaded->data(), later->data()).deeds.empty());
      later = loaded;
      // A damaged text is refused, or else is a state that can be stepped and told.
      saved[random.below(saved.size())] = "rotsgnfdckpei 019,"[random.below(18)];
      if (const std::optional<State> other = reader->load(saved)) {
        State next = *other;
        if (reader->stepper().sample_step(other->data(), random, next.data(), hazards)) {
          ASSERT_FALSE(reader->describe_step(other->data(), next.data()).deeds.empty()) << saved;
        }
      }
    }
    ASSERT_TRUE(reader->stepper().is_initial(later->data()));
  }
}

}  // namespace
}  // namespace doxa::testing
