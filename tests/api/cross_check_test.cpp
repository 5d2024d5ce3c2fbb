#include <gtest/gtest.h>

#include <algorithm>

#include "support/checking.hpp"
#include "support/counter_model.hpp"

namespace doxa::testing {
namespace {

const Engine& real_engine(const std::string& name) {
  return *std::ranges::find(registered_engines(), name, &Engine::name);
}

/// The first of `engines`, if any are given, goes first.
Checked cross_checked(const ModelRequest& request, const std::vector<Engine>& engines = {}) {
  CheckOptions options{.cross_check = true};
  if (!engines.empty()) {
    options.engines = engines;
    options.engine = engines.front().name;
  }
  Budget budget({.seconds = 120});
  return {check(LoadedFile(request), options, budget)};
}

std::string cross_check_failure(const ModelRequest& request, const std::vector<Engine>& engines) {
  try {
    return cross_checked(request, engines).text();
  } catch (const InternalError& error) {
    return error.what();
  }
}

void pass_everything(const Task& task) {
  for (std::size_t i = 0; i < task.properties.size(); ++i) {
    task.observer.answer(i, {Verdict::Holds});
  }
}

ModelRequest sample(const std::string& name, const Settings& settings = {}) {
  return request_for("tests/cli/schema_1/" + name, std::nullopt, settings);
}

TEST(CrossCheck, ConfirmsEveryAnswerInEveryLanguage) {
  const ModelRequest requests[] = {
      sample("barista.can", {.formulas = {"AG EX true", "G (coffee -> F latte)"}}),
      sample("lift.ispl"),
      sample("tally.labs", {.parameters = {{"n", "2"}}}),
      sample("post.gwen", {.flags = {{"--fair", ""}},
                           .formulas = {"AG (B(buyer, parcel) -> K(buyer, B(shop, packed)))",
                                        "AG (B(buyer, parcel) -> K(shop, B(buyer, parcel)))",
                                        "F B(buyer, parcel)"}}),
      sample("library.omas"),
      request_for("examples/can/courier.can", std::nullopt),
  };
  for (const ModelRequest& request : requests) {
    const Checked checked = cross_checked(request);
    ASSERT_TRUE(checked.loaded()) << checked.messages();
    for (const RunResult& run : checked.report.runs) {
      for (const PropertyResult& result : run.results) {
        EXPECT_NE(result.confirmed_by, "") << request.path << ": " << checked.messages();
        EXPECT_NE(result.confirmed_by, result.engine);
      }
    }
  }
}

TEST(CrossCheck, CatchesAWrongVerdict) {
  const std::vector<Engine> engines{{"explicit", false, pass_everything}, real_engine("bdd")};
  EXPECT_EQ(cross_check_failure(request_for("counter.ispl", counter_model("3")), engines),
            "the cross-check failed on 'formula 2': explicit says holds, but bdd says violated");
  EXPECT_EQ(cross_check_failure(request_for("examples/can/uav.can", std::nullopt), engines),
            "the cross-check failed on 'always succeeds' (belief base 1): explicit says holds, but "
            "bdd on the state graph says violated");
}

TEST(CrossCheck, CatchesAWrongCount) {
  const auto miscount = [](const Task& task) {
    task.observer.census({true, {}, "5"});
    pass_everything(task);
  };
  const ModelRequest request = request_for("counter.ispl", counter_model("3"),
                                           {.formulas = {"AG EF top"}, .own_properties = false});
  EXPECT_EQ(cross_check_failure(request, {{"bdd", true, miscount}, real_engine("explicit")}),
            "the cross-check failed on the number of states: bdd counts 5, but explicit counts 4");
}

TEST(CrossCheck, CatchesAWrongValue) {
  const auto misjudge = [](const Task& task) {
    const double value = task.options.exact ? 0.5 : 0.25;
    task.observer.answer(0, {.verdict = Verdict::Holds, .quantity = {{value, value, value}}});
  };
  ModelRequest request = request_for("examples/can/courier.can", std::nullopt);
  request.only = {"Pmax success"};
  EXPECT_TRUE(cross_check_failure(request, {{"prob", false, misjudge}})
                  .ends_with("prob says 0.25, but prob with fractions says 0.5"));
}

TEST(CrossCheck, SaysWhatNoSecondEngineCouldDecide) {
  const ModelRequest request = request_for("counter.ispl", counter_model("3"),
                                           {.formulas = {"AG EF top"}, .own_properties = false});
  const Checked checked = cross_checked(request, {real_engine("bdd"), real_engine("ic3")});
  EXPECT_EQ(checked.verdicts(), "H");
  EXPECT_EQ(checked.result(0).confirmed_by, "");
  EXPECT_TRUE(checked.mentions("'AG EF top' could not be cross-checked")) << checked.messages();
}

}  // namespace
}  // namespace doxa::testing
