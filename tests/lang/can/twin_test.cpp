#include "doxa/model/twin.hpp"

#include <gtest/gtest.h>

#include <set>

#include "doxa/lang/can/atoms.hpp"
#include "doxa/model/narrator.hpp"
#include "lang/can/naive_agent.hpp"
#include "lang/can/programs.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"

namespace doxa::testing {
namespace {

struct Variation {
  std::string text;
  Settings settings;
};

/// A random program, with a random choice of the extensions and the flags.
Variation random_variation(std::uint64_t seed) {
  naive::Program program = naive::RandomPrograms(seed).next();
  Random random(~seed);
  if (random.one_in(4)) {
    program.plans.push_back(program.plans[random.below(program.plans.size())]);
  }
  Variation variation{
      program.text(),
      {.formulas = {"AG EF b0", "A (G F b1 -> F @all_done)", "AG !(b2 & @no_failure)"}}};
  std::map<std::string, std::string>& flags = variation.settings.flags;
  for (const char* flag : {"--blocking-parallel", "--blocking-failure", "--fair"}) {
    if (random.one_in(3)) {
      flags[flag];
    }
  }
  if (random.one_in(3)) {
    variation.text.insert(variation.text.find(" <- ", variation.text.find("\ne1 :")),
                          " [preference 2]");
    flags["--plan-choice"] = random.one_in(2) ? "best" : "any";
  }
  if (random.one_in(3)) {
    variation.text.insert(variation.text.size() - 1, ", <{b0}, {b2}>");
  }
  if (random.one_in(3)) {
    constexpr const char* updates[] = {
        "rise : !b0 <- <{}, {b0}>\n", "swap : b2 <- <{b2}, {b1}>, <{}, {}>\n",
        "call : b1 <- <{b1}, {}, {e3}>\n", "leak : b0 <- 1 <{b0}, {}>, 2 <{}, {}>\n",
        "ring : !b2 <- 1 <{}, {b2}, {e2}>, 1 <{b1}, {b1}>\n"};
    variation.text += "// Environment updates\nflip : b1 & b0 <- <{b0, b1}, {}>\n";
    for (const char* update : updates) {
      variation.text += random.one_in(3) ? update : "";
    }
  }
  return variation;
}

std::unique_ptr<Twin> twin_if_any(const LoadedFile& file) {
  Budget budget;
  try {
    return twin_source_of(*file.subjects().at(0).model)->twin(budget);
  } catch (const NoTwin&) {
    return nullptr;
  }
}

std::set<State> successors_of(const State& state, Stepper& stepper, bool& is_complete) {
  StepList steps(state.size(), false);
  stepper.expand(state.data(), steps);
  is_complete = steps.is_complete();
  std::set<State> successors;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    successors.emplace(steps[i], steps[i] + state.size());
  }
  return successors;
}

/// Goes through at most `limit` states of the twin, in a random order, beside the original.
void expect_same_graph(const Twin& twin, std::vector<Formula> atoms, std::size_t limit) {
  using enum can::Atom::Kind;
  for (const can::Atom::Kind kind :
       {Belief, NoFailure, Failure, EmptyIntention, Finished, AllDone}) {
    atoms.push_back(Formula::atom(can::Atom{kind}.id(), "atom"));
  }
  const std::vector<Formula> probes = twin.probes();
  std::vector<Truth> reached(probes.size(), Truth::False);
  const auto own = twin.space().stepper();
  auto original = twin.original().space().stepper();
  Random random(limit);
  std::vector<State> open{*own->sample_initial(random)};
  ASSERT_TRUE(original->is_initial(twin.original_state(open[0]).data()));
  std::map<State, State> seen{{twin.original_state(open[0]), open[0]}};
  for (; !open.empty() && limit > 0; --limit) {
    std::swap(open.back(), open[random.one_in(4) ? random.below(open.size()) : open.size() - 1]);
    const State state = open.back();
    open.pop_back();
    const State told = twin.original_state(state);
    for (const Formula& atom : atoms) {
      ASSERT_EQ(evaluate(atom, state.data(), *own), evaluate(atom, told.data(), *original));
    }
    bool is_complete = false;
    std::set<State> successors;
    for (const State& next : successors_of(state, *own, is_complete)) {
      const auto [entry, is_new] = seen.emplace(twin.original_state(next), next);
      ASSERT_EQ(entry->second, next)
          << "two codes for " << twin.original().space().narrator()->save(entry->first.data());
      successors.insert(entry->first);
      if (is_new) {
        open.push_back(next);
      }
    }
    ASSERT_TRUE(is_complete);
    ASSERT_EQ(successors, successors_of(told, *original, is_complete))
        << twin.original().space().narrator()->save(told.data());
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
      reached[probe] = std::max(reached[probe], evaluate(probes[probe], state.data(), *own));
    }
  }
  original.reset();
  EXPECT_EQ(reached, twin.probes_seen(true));
}

/// Finding an endless recursion takes a search, which these tests have no need to wait for.
bool is_recursive(std::uint64_t seed) {
  const std::function<bool(const naive::Term&, std::size_t)> posts_back =
      [&](const naive::Term& term, std::size_t event) {
        const bool posts = term.kind == naive::Term::Event || term.kind == naive::Term::Goal;
        return (posts && term.index <= event) ||
               std::ranges::any_of(term.parts, [&](auto& part) { return posts_back(part, event); });
      };
  return std::ranges::any_of(naive::RandomPrograms(seed).next().plans,
                             [&](auto& plan) { return posts_back(plan.body, plan.event); });
}

TEST(CanTwin, HasTheStatesStepsAtomsAndSightsOfTheOriginal) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 40 * random_scale(); ++seed) {
    const Variation variation = random_variation(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + variation.text);
    const LoadedFile file(request_for("random.can", variation.text, variation.settings));
    ASSERT_TRUE(file.ok()) << Checked{file.begin_report("lint")}.messages();
    if (const std::unique_ptr<Twin> twin = is_recursive(seed) ? nullptr : twin_if_any(file)) {
      ASSERT_NO_FATAL_FAILURE(
          expect_same_graph(*twin, file.subjects()[0].fairness, random_scale() > 1 ? 1000 : 150));
      ++compared;
    }
  }
  EXPECT_GT(compared, 20 * random_scale());
}

std::set<std::string> finding_texts(const Checked& checked) {
  std::set<std::string> texts;
  for (const auto& finding : checked.report.runs.at(0).findings) {
    texts.insert(finding.text);
  }
  return texts;
}

/// Evidence is replayed by the original before a report is made, so it is tested too.
TEST(CanTwin, SymbolicEnginesAgreeWithTheExplicitOne) {
  std::size_t decided = 0;
  for (std::uint64_t seed = 1000; seed < 1000 + (24 * random_scale()); ++seed) {
    auto [text, settings] = random_variation(seed);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    Settings limited = settings;
    limited.limits.states = random_scale() > 1 ? 3000 : 300;
    if (is_recursive(seed) || explore_text("random.can", text, limited).states().empty() ||
        text.find("leak") != std::string::npos || text.find("ring") != std::string::npos) {
      continue;
    }
    const Checked expected = check_text("random.can", text, settings);
    settings.engine = "bdd";
    const Census counted = explore_text("random.can", text, settings).census();
    EXPECT_EQ(
        std::tie(counted.states, counted.transitions, counted.deadlocks),
        std::tuple(expected.states(), expected.census().transitions, expected.census().deadlocks));
    for (const char* engine : {"bdd", std::array{"bmc-bdd", "bmc-sat", "ic3"}[seed % 3]}) {
      settings.engine = engine;
      settings.bound = settings.engine == "bdd" ? std::nullopt : std::optional(12);
      const Checked found = check_text("random.can", text, settings);
      for (std::size_t i = 0; i < expected.verdicts().size(); ++i) {
        const bool may_be_open = settings.engine != "bdd" && found.verdicts().at(i) == 'U';
        ASSERT_TRUE(may_be_open || found.verdicts()[i] == expected.verdicts()[i])
            << engine << ": " << found.verdicts() << ", not " << expected.verdicts();
        decided += may_be_open ? 0 : 1;
      }
      ASSERT_EQ(finding_texts(found), finding_texts(expected)) << engine;
    }
  }
  EXPECT_GT(decided, 24 * random_scale());
}

/// Once both plans are tried, their branches can become the same term.
TEST(CanTwin, BranchesOfDifferentPlansMeet) {
  const LoadedFile file(request_for(
      "meet.can", can_program("", "main",
                              "main : true <- flip; (flip; need || need || flip).\n"
                              "main : true <- flip; (skip; need || need || skip).",
                              "flip : true <- <{}, {up}>, <{up}, {}>\nneed : up <- <{}, {}>\n"
                              "skip : true <- <{}, {}>")));
  expect_same_graph(*twin_if_any(file), {}, 10'000);
}

std::string countdown(int length) {
  return can_program("at_1", "down, other",
                     for_each_number(length, "down : at_{0} <- step_{0}; down.") +
                         fmt::format("\ndown : at_{} <- .\nother : true <- step_1.", length + 1),
                     for_each_number(length, "step_{0} : at_{0} <- <{{at_{0}}}, {{at_{1}}}>"));
}

TEST(CanTwin, ARecursionThatEndsIsWrittenOut) {
  const Checked expected = check_text("down.can", countdown(2));
  const Checked found = check_text("down.can", countdown(2), {.engine = "bdd"});
  EXPECT_EQ(found.verdicts(), expected.verdicts());
  EXPECT_EQ(found.states(), expected.states());
  EXPECT_NE(found.states(), "");

  const Checked cut = check_text("down.can", countdown(3),
                                 {.flags = {{"--max-depth", "1"}},
                                  .formulas = {"AG !at_4"},
                                  .own_properties = false,
                                  .engine = "bdd"});
  EXPECT_EQ(cut.verdicts(), "U");
  EXPECT_TRUE(cut.mentions("'down' is posted inside its own plans more than 1 deep"));
}

std::string refusal_of(const std::string& text) {
  try {
    return check_text("agent.can", text, {.engine = "bdd"}).verdicts();
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(CanTwin, WhatHasNoTwinIsRefusedByName) {
  const std::string start = "the engine bdd cannot take this model, since ";
  EXPECT_EQ(refusal_of(can_program("", "loop", "loop : true <- loop.", "")),
            start +
                "the event 'loop' is posted inside its own plans, apparently without end, and "
                "no --max-depth is given");
  EXPECT_EQ(refusal_of(can_program("wet : <2, 1>", "main", "main : wet <- .", "")),
            start + "the belief 'wet' has weights for and against");
  const std::string doubling = for_each_number(40, "e{0} : true <- e{1}; e{1}.");
  EXPECT_EQ(refusal_of(can_program("", "e1", doubling + "\ne41 : true <- .", "")),
            start + "its plans are too large once each event is written out wherever it is posted");
}

TEST(CanTwin, ManyIntentionsAreDecidedWithoutAFlag) {
  constexpr int count = 12;
  const std::string text = can_program(
      "", for_each_number(count, "job_{0}", ", "),
      for_each_number(count, "job_{0} : true <- do_{0}.") + "\njob_1 : done_2 & !done_2 <- .",
      for_each_number(count, "do_{0} : true <- <{{}}, {{done_{0}}}>"));
  const Checked checked = check_text("jobs.can", text, {.engine = "auto"});
  EXPECT_EQ(checked.verdicts(), "HHVV");
  // With k jobs ended, each other is at one of 5 terms, and from 0 to k wait to be dropped. The sum
  // of C(n, k) 5^(n - k) (k + 1) is 6^n + n 6^(n - 1).
  EXPECT_EQ(checked.states(), "6530347008");
  const std::set<std::string> findings = finding_texts(checked);
  EXPECT_TRUE(findings.contains("the event 'job_7' can succeed and cannot fail"));
  EXPECT_TRUE(findings.contains("the plan for 'job_1' on line 18 is never chosen"));
  EXPECT_EQ(findings.size(), count + 1);
}

}  // namespace
}  // namespace doxa::testing
