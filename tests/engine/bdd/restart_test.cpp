// A better order of variables restarts the engine at any operation. Nothing may be lost by that.

#include <gtest/gtest.h>

#include "doxa/engine/bdd/engine.hpp"
#include "support/checking.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

TEST(BddRestart, KeepsARemarkWhosePathWasBeingSought) {
  const LoadedFile file(request_for("m.labs", R"(
system { environment = e: [2]  spawn = B: 1, A: 2 }
stigmergy S { link = abs(id of c1 - id of c2) = 1  v: id % 2..2 }
agent A {
  interface = x: id; own: 0
  stigmergies = S
  Behavior = !(2 = 3) => ((x < 3 -> x <- x + 1); Behavior)
}
agent B {
  stigmergies = S
  Behavior = { k[] := pick 2 where x of 2 >= v of 1; e <-- k[v] } || (id - 2 -> v <~ e)
}
check {}
)",
                                    {.formulas = {"EF (e < 2)"}}));
  ASSERT_TRUE(file.ok()) << render(file.diagnostics().at(0));
  const Subject& subject = file.subjects().at(0);
  for (std::uint64_t work = 64; work <= 1024; work += 32) {
    const auto check = [&](const Task& task) {
      bdd_engine::check_whole_space(
          task, {.cluster_nodes = 0, .first_round_work = 64, .work_before_sifting = work});
    };
    const Recording found = record(check, *subject.model, {subject.properties.at(0).formula});
    EXPECT_EQ(std::ranges::count(found.remarks, Diag::Deadlock,
                                 [](const Remark& remark) { return remark.diagnostic.kind; }),
              1)
        << work;
  }
}

}  // namespace
}  // namespace doxa::testing
