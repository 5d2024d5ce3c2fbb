// A call with too many runs gives some of them, and a limit.

#include <algorithm>
#include <set>

#include "doxa/java/calls/call_explorer.hpp"
#include "doxa/java/limits.hpp"
#include "java/linked.hpp"

namespace doxa::java::testing {
namespace {

struct Explored {
  explicit Explored(const std::string& body, bool records = false)
      : linked("class Main {}", "static int start() { int n = 0; " + body + " return n; }") {
    CallExplorer explorer(linked.program, nullptr, heaps);
    for (const Ending& ending :
         explorer.explore(fresh_heap, linked.program.entry("start"), {}, records)) {
      if (ending.halt.kind == Halt::Kind::Returned) {
        results.insert(ending.halt.result.as_int());
      } else {
        limit = ending.halt.message;
      }
    }
  }

  Linked linked;
  Heaps heaps;
  std::set<int> results;
  std::string limit;
};

TEST(BroadCalls, GiveTheSameRealEndingsEachTime) {
  for (const int digits : {8, 40}) {
    const std::string body = fmt::format(
        "for (int i = 0; i < {}; i++) {{ n = 10 * n + 2 * Model.uniform(5); }}", digits);
    const Explored explored(body);
    EXPECT_EQ(explored.limit, "one call has too many outcomes, so only 16 are tried");
    EXPECT_EQ(explored.results.size(), call_samples);
    EXPECT_TRUE(std::ranges::all_of(explored.results, [](int n) { return n % 2 == 0; }));
    EXPECT_EQ(Explored(body, true).results, explored.results);
  }
}

TEST(BroadCalls, AreListedIfTheirRunsMeetAgain) {
  const Explored explored("for (int i = 0; i < 150; i++) { n += Model.uniform(2); }");
  EXPECT_EQ(explored.limit, "");
  EXPECT_EQ(explored.results.size(), 151);
}

TEST(BroadCalls, IncludeThoseWithAVeryWideFreeChoice) {
  EXPECT_EQ(Explored("n = Model.choose(512);").results.size(), 512);
  EXPECT_EQ(Explored("n = Model.choose(513);").limit,
            "more than 512 things can happen at once, so only 16 are tried");
  EXPECT_EQ(Explored("n = Model.uniform(4096);").results.size(), 4096);
}

}  // namespace
}  // namespace doxa::java::testing
