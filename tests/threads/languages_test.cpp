// The languages whose steppers share interned terms, on spaces wide enough to occupy several
// threads. This program needs few libraries, so that it is quick to build for ThreadSanitizer.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "doxa/engine/explicit/engine.hpp"
#include "doxa/lang/bdi/language.hpp"
#include "doxa/lang/can/language.hpp"
#include "support/recording.hpp"

namespace doxa::testing {
namespace {

/// The count of states, which must not depend on the number of threads.
std::string count_states(const std::vector<Language>& languages, const std::string& name,
                         const std::string& text, unsigned threads) {
  Sources sources;
  Diagnostics diagnostics;
  const auto language = std::ranges::find(languages, name, &Language::name);
  const auto models = language->load({sources.add("model", text), sources, diagnostics});
  EXPECT_FALSE(diagnostics.has_errors());
  const Setting setting{.options = {.threads = threads}};
  const Census census =
      record(explicit_engine::engines().at(0).explore, *models.at(0), {}, setting).counted;
  EXPECT_TRUE(census.complete);
  return census.states;
}

TEST(Threads, ShareACanAgent) {
  std::string plans;
  std::string actions;
  for (int site = 1; site <= 4; ++site) {
    plans += fmt::format("e{0} : free <- seize{0}; send{0}. e{0} : true <- log{0}.\n", site);
    actions += fmt::format(
        "seize{0} : free <- <{{free}}, {{}}> log{0} : true <- <{{}}, {{done{0}}}>\n"
        "send{0} : true <- <{{}}, {{free, done{0}}}>\n",
        site);
  }
  const std::string text =
      "// Initial belief bases\n1. free\n// External events\ne1, e2, e3, e4\n"
      "// Plan library\n" +
      plans + "// Actions description\n" + actions;
  EXPECT_EQ(count_states(can::languages(), "can", text, 4), "16400");
}

TEST(Threads, ShareGwendolenAgents) {
  constexpr int agents = 5;
  std::string text = "GWENDOLEN\n";
  for (int agent = 0; agent < agents; ++agent) {
    text += fmt::format(
        ":name: a{} :Initial Beliefs: :Initial Goals: {} :Plans:\n"
        "{} : {{True}} <- +busy, -busy, .send(a{}, :tell, token), +logged;\n",
        agent, agent == 0 ? "begin [perform]" : "",
        agent == 0 ? "+!begin [perform]" : "+.received(:tell, token)", (agent + 1) % agents);
  }
  EXPECT_EQ(count_states(bdi::languages(), "gwendolen", text, 4),
            count_states(bdi::languages(), "gwendolen", text, 1));
}

}  // namespace
}  // namespace doxa::testing
