// The reduced search, and the random runs, against the definitions on every state of random teams.

#include <set>

#include "doxa/engine/checks/mishap_survey.hpp"
#include "doxa/engine/checks/random_runs.hpp"
#include "doxa/evidence/check/defects.hpp"
#include "engine/checks/team.hpp"
#include "support/random_scale.hpp"
#include "support/random_text.hpp"

namespace doxa::testing {
namespace {

constexpr std::size_t most_naive_states = 1500;

Forms agent_grammar(char symbol) {
  switch (symbol) {
    case 'B':
      return {{"p", "p", "n(1)"}};
    case 'A':
      return {{"a", "a", "b", "c"}};
    case 'C':
      return {{"true", "@B", "not @B", "not q"}};
    case 'D':
      return {{"+q", "-@B", "-+n(1)", "-+n(2)", "?@B", "!h", ".send(@A, tell, @B)",
               ".send(@A, tell, @B)", ".send(@A, achieve, h)", ".send(@A, achieve, h)",
               ".send(@A, askOne, @B, _)", ".wait(@B)", ".wait(10)", ".random([1, 2], X); -+n(X)",
               ".wait({+@B})"}};
    case 'L':
      return {{"", "", "@@l[atomic] "}};
    case 'M':
      return {{"", "+@B : @C <- @D.", "+@B : @C <- @D.", "+@B[source(S)] : not q <- +q; +w(S).",
               "-!g <- +q.", "@S"}};
    case 'S':
      return {{"!s. +!s <- !s.", "!s. +!s <- .wait({+@B}); !s.",
               "!s. +!s <- .send(@A, askOne, p, _); !s."}};
    case 'G':
      return {{"", "!g.", "!g.", "!g."}};
    case 'F':
      return {{"@D", ".send(@A, achieve, h)", ".send(a, tell, @B)"}};
    case 'H':
      return {{"+@B", "-+w(S)", "-@B", ".random([1, 2], X); -+n(X)"}};
    case 'T':
      return {{"", ";\n@D"}};
    default:
      return {{std::string(1, '%')}};
  }
}

std::string random_program(Random& random) {
  std::string text =
      random_text("z. @G\n@L+!g <- @F@T.\n+!h[source(S)] : @C <- @H.\n@M\n", agent_grammar, random);
  std::ranges::replace(text, '%', '@');
  return text;
}

/// A check and, but for a race, what a finding is about.
using Key = std::pair<Check, std::string>;

Key key_of(const Defect& defect) {
  return {defect.check, defect.check == Check::Race ? "" : defect.subjects.at(0)};
}

class NaiveSearch {
 public:
  explicit NaiveSearch(Inspector& inspector) : inspector_(inspector) {}

  /// Nothing if the space is too large, or has a gap.
  std::optional<std::set<Key>> run() {
    Random random(1);
    number_of(inspector_.stepper().sample_initial(random).value_or(State()));
    for (std::size_t i = 0; i < states_.size(); ++i) {
      StepList listed(states_[i].size());
      inspector_.stepper().expand(states_[i].data(), listed);
      if (i > most_naive_states || !listed.is_complete()) {
        return std::nullopt;
      }
      choices_.emplace_back();
      for (const InspectedStep& step : inspector_.all_steps(states_[i].data())) {
        EXPECT_TRUE(listed.contains(step.next.data()));
        const std::size_t next = number_of(step.next);
        choices_[i][step.order].push_back(next);
        sources_[next].push_back(i);
        std::ranges::transform(step.defects, std::inserter(found_, found_.end()), key_of);
      }
    }
    find_waits();
    find_race();
    return found_;
  }

 private:
  using Marks = std::vector<bool>;

  std::size_t number_of(const State& state) {
    const auto [entry, is_new] = numbers_.emplace(state, states_.size());
    if (is_new) {
      states_.push_back(state);
      sources_.emplace_back();
    }
    return entry->second;
  }

  /// The states from which one that passes the test can be reached.
  Marks can_reach(const std::function<bool(std::size_t)>& test) const {
    Marks marks(states_.size());
    for (auto open = filtered(indices_below<std::size_t>(states_.size()), test); !open.empty();) {
      const std::size_t state = open.back();
      open.pop_back();
      if (!marks[state]) {
        marks[state] = true;
        append_all(open, sources_[state]);
      }
    }
    return marks;
  }

  void find_waits() {
    const auto waits =
        transformed(states_, [&](const State& s) { return inspector_.waits(s.data()); });
    std::map<std::uint64_t, Key> all;
    for (const std::vector<Wait>& here : waits) {
      for (const Wait& wait : here) {
        all.emplace(wait.identity, key_of(wait.defect));
      }
    }
    for (const auto& each : all) {
      const auto is_over = [&](std::size_t i) {
        return !contains(waits[i], each.first, &Wait::identity);
      };
      if (contains(can_reach(is_over), false)) {
        found_.insert(each.second);
      }
    }
  }

  void find_race() {
    const auto facts =
        transformed(states_, [&](const State& s) { return inspector_.final_facts(s.data()); });
    std::vector<Marks> leads_to;  // By outcome.
    for (const FinalFacts& outcome : std::set(facts.begin(), facts.end())) {
      const Marks changes = can_reach([&](std::size_t i) { return facts[i] != outcome; });
      leads_to.push_back(can_reach([&](std::size_t i) { return !changes[i]; }));
    }
    for (const auto& choices : choices_) {
      std::set<Marks> futures;
      for (const auto& choice : choices) {
        futures.insert(transformed(leads_to, [&](const Marks& marks) {
          return std::ranges::any_of(choice.second, [&](std::size_t next) { return marks[next]; });
        }));
      }
      futures.erase(Marks(leads_to.size()));
      if (futures.size() > 1) {
        found_.insert({Check::Race, ""});
      }
    }
  }

  Inspector& inspector_;
  std::vector<State> states_;
  std::map<State, std::size_t> numbers_;
  std::vector<std::map<std::uint64_t, std::vector<std::size_t>>> choices_;
  std::vector<std::vector<std::size_t>> sources_;
  std::set<Key> found_;
};

class Collector final : public checks_engine::Lookout {
 public:
  Collector(const Subject& subject, Budget& budget)
      : subject_(subject),
        budget_(budget),
        inspector_(check_source_of(*subject.model).inspector()) {}

  bool seeks(Check /*check*/) const override { return true; }
  bool wants(const Defect& defect, std::size_t /*steps*/) const override {
    return !found.contains(key_of(defect));
  }
  void add(const Sighting& sighting) override {
    EXPECT_EQ(misfit_of(sighting, subject_, *inspector_, budget_), std::nullopt);
    found.insert(key_of(sighting.defect));
  }
  bool wants(const Hazard& /*hazard*/) const override { return false; }
  void add(const Hazard& /*hazard*/, std::optional<Path> /*path*/) override {}

  std::set<Key> found;

 private:
  const Subject& subject_;
  Budget& budget_;
  std::unique_ptr<Inspector> inspector_;
};

TEST(RandomTeams, ReductionsKeepEveryFindingAndRunsInventNone) {
  using checks_engine::Reducer;
  std::map<Check, int> violated;
  int compared = 0;
  int surveys = 0;
  const auto seeds = static_cast<std::uint64_t>(120 * random_scale());
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const std::array programs = {random_program(random), random_program(random),
                                 random_program(random)};
    SCOPED_TRACE(std::to_string(seed) + "\n" + programs[0] + "--\n" + programs[1] + "--\n" +
                 programs[2]);
    const Team team({{"a", programs[0]}, {"b", programs[1]}, {"c", programs[2]}});
    const LoadedFile file(team.request());
    ASSERT_TRUE(file.ok());
    const Subject& subject = file.subjects().at(0);
    const std::unique_ptr<Inspector> inspector = check_source_of(*subject.model).inspector();
    const std::optional<std::set<Key>> expected = NaiveSearch(*inspector).run();
    if (!expected) {
      continue;
    }
    ++compared;
    for (const Check check : all_checks) {
      violated[check] += contains(*expected, check, &Key::first) ? 1 : 0;
    }
    Budget budget;
    for (const auto keep :
         {Reducer::Keep::Everything, Reducer::Keep::Choices, Reducer::Keep::Ends}) {
      Reducer reducer(subject.model->space(), *inspector, keep, budget);
      Collector collector(subject, budget);
      checks_engine::GraphSearch search(reducer, *inspector, collector, budget);
      while (!search.is_finished()) {
        search.advance();
      }
      if (search.doubts().needs_choices && expected->contains({Check::Race, ""})) {
        collector.found.insert({Check::Race, ""});  // It asks for the search that keeps choices.
      }
      EXPECT_EQ(collector.found, *expected) << static_cast<int>(keep);
    }
    Collector surveyed(subject, budget);
    checks_engine::MishapSurvey survey(*subject.model, {}, *inspector, surveyed, budget);
    while (!survey.is_over()) {
      survey.advance();
    }
    surveys += survey.is_complete() ? 1 : 0;
    for (const Check check : all_checks) {
      if (survey.is_complete() && is_of_a_step(check)) {
        EXPECT_EQ(contains(surveyed.found, check, &Key::first),
                  contains(*expected, check, &Key::first));
      }
    }
    Reducer reducer(subject.model->space(), *inspector, Reducer::Keep::Ends, budget);
    Collector collector(subject, budget);
    for (checks_engine::RandomRuns runs(reducer, *inspector, collector, budget); runs.runs() < 6;) {
      runs.advance();
    }
    EXPECT_TRUE(std::ranges::includes(*expected, collector.found));
  }
  EXPECT_GT(2 * surveys, compared);
  for (const Check check :
       {Check::FailedGoal, Check::NoPlan, Check::LostMessage, Check::Stuck, Check::Race}) {
    EXPECT_GT(violated[check], 0) << to_string(check);
    EXPECT_LT(violated[check], compared) << to_string(check);
  }
}

}  // namespace
}  // namespace doxa::testing
