#include <gtest/gtest.h>

#include "support/checking.hpp"

namespace doxa::testing {
namespace {

struct SentenceCase {
  const char* sentence;
  const char* formula;
  char verdict;
};

void expect_sentences(const std::string& example, const std::map<std::string, std::string>& sizes,
                      const std::vector<SentenceCase>& cases) {
  Settings settings{.parameters = sizes, .own_properties = false, .engine = "auto"};
  for (const SentenceCase& each : cases) {
    settings.formulas.emplace_back(each.sentence);
  }
  const Checked checked = check_file("examples/" + example, settings);
  ASSERT_TRUE(checked.loaded()) << checked.messages();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(checked.result(i).formula, cases[i].formula);
    EXPECT_EQ(checked.verdicts()[i], cases[i].verdict) << cases[i].sentence;
  }
}

TEST(Sentences, SpeakOfInterpretedSystems) {
  expect_sentences(
      "ispl/bit_transmission.ispl", {},
      {{"Whenever acknowledged and is_one, agent Sender knows that Receiver knows is_one.",
        "AG (acknowledged & is_one -> K(Sender, K(Receiver, is_one)))", 'H'},
       {"always Receiver does not know is_one", "AG !K(Receiver, is_one)", 'V'},
       {"eventually Sender.acknowledged = true", "A F (Sender.acknowledged = true)", 'H'},
       {"acknowledged within 1 step", "A (acknowledged | X acknowledged)", 'V'}});
}

TEST(Sentences, SpeakOfLabsAgents) {
  expect_sentences(
      "labs/philosophers.labs", {{"n", "3"}, {"lefties", "1"}},
      {{"Always forks of 0 < 2 or forks of 1 < 2", "AG (forks of 0 < 2 | forks of 1 < 2)", 'H'},
       {"whenever forks of 0 = 2, agent 0 knows that forks of 1 < 2",
        "AG (forks of 0 = 2 -> K(0, forks of 1 < 2))", 'H'},
       {"never forall Philosopher p, forks of p = 1", "AG !(forall Philosopher p, forks of p = 1)",
        'H'},
       {"the table shall never satisfy forks of 0 = 2", "AG !(forks of 0 = 2)", 'V'}});
}

TEST(Sentences, SpeakOfGwendolenAndAgentSpeak) {
  expect_sentences("bdi/contract_net.ail", {},
                   {{"Eventually B(manager, settled)", "A F B(manager, settled)", 'H'},
                    {"whenever B(far, hired), agent far knows that not B(near, hired)",
                     "AG (B(far, hired) -> K(far, !B(near, hired)))", 'H'}});
  expect_sentences(
      "bdi/printer.mas2j", {},
      {{"B(clerk1, done) before B(clerk2, done)", "A (B(clerk1, done) R !B(clerk2, done))", 'V'}});
}

TEST(Sentences, SpeakOfOpenSystems) {
  expect_sentences(
      "omas/sir.omas", {{"b", "2"}},
      {{"always for every x, Inf(x) implies agent x knows that not Sus(x)",
        "AG (forall x. Inf(x) -> K(x, !Sus(x)))", 'H'},
       {"for some x, it is possible that eventually Rec(x)", "exists x. EF Rec(x)", 'H'},
       {"never for some x: Worker, Inf(x)", "AG !(exists x: Worker. Inf(x))", 'V'}});
  EXPECT_TRUE(check_file("examples/omas/sir.omas", {.formulas = {"for every x Inf(x)"}})
                  .mentions("after the variable"));
}

/// The environment file buries the victim three times in ten.
TEST(Sentences, AskForTheProbabilitiesOfAnEnvironmentFile) {
  expect_sentences(
      "bdi/rescue.ail", {{"size", "2"}},
      {{"with probability at least 0.3, eventually D(medic, dig)", "P>=0.3 [F D(medic, dig)]", 'H'},
       {"with probability more than 0.7, never D(medic, dig)", "P>0.7 [G !D(medic, dig)]", 'V'}});
}

}  // namespace
}  // namespace doxa::testing
