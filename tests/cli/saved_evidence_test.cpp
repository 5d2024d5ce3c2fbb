// The samples in schema_1/ were saved by doxa 0.1.0. Every later release must replay them, so never
// save them again.

#include <gtest/gtest.h>

#include "support/doxa_process.hpp"

namespace doxa::testing {
namespace {

struct SavedSample {
  std::string model;
  std::string old_text;  ///< Replacing this spoils the saved run.
  std::string new_text;
  std::string misfit;
  std::string lost_step;
};

const SavedSample saved_samples[] = {
    {"barista.can", "<{ground}, {coffee}>", "<{}, {coffee}>", "step 5 ", "does 'brew'"},
    {"lift.ispl", "floor < 2", "floor < 1", "step 2 ", "Rider does up"},
    {"tally.labs", "seen + 1", "seen + 2", "step 2 ", "Clerk 0 stores total <-- 1"},
    {"post.gwen", "<- +X;", "<- +thanks;", "step 7 ", "buyer receives tell parcel"},
    {"kettle.asl", "+boiling", "+tepid", "step 3 ", "now believes boiling"},
    {"washer.gl", "not(wet), dry", "dry", "step 3 ", "spin"},
    {"porter.gl", "passed(From)", "left(From)", "step 2 ", "passed(hall)"},
    {"library.omas", "any Book", "new Book", "step 2 ", "Reader#1 does borrow(Book#1)"},
};

const std::string samples_folder = "tests/cli/schema_1/";

std::string results_for(const SavedSample& sample) {
  return samples_folder + sample.model.substr(0, sample.model.find('.')) + ".json";
}

TEST(SavedEvidence, OfEveryLanguageStillReplays) {
  for (const SavedSample& sample : saved_samples) {
    const Finished done = run_doxa({"replay", samples_folder + sample.model, results_for(sample)});
    EXPECT_EQ(done.status, 0) << done.out << done.err;
    EXPECT_TRUE(done.printed("  replays  ") && !done.printed("gone or has changed")) << done.out;
  }
}

TEST(SavedEvidence, OnAChangedModelNamesTheStepThatNoLongerFits) {
  ScratchFolder scratch;
  for (const SavedSample& sample : saved_samples) {
    std::string text = read_whole_file(samples_folder + sample.model);
    text.replace(text.find(sample.old_text), sample.old_text.size(), sample.new_text);
    const Finished done =
        run_doxa({"replay", scratch.write(sample.model, text), results_for(sample)});
    EXPECT_EQ(done.status, 1) << done.out << done.err;
    const std::string ending = done.out.substr(std::min(done.out.find("But "), done.out.size()));
    EXPECT_NE(ending.find(sample.misfit), std::string::npos) << done.out;
    EXPECT_NE(ending.find(sample.lost_step), std::string::npos) << done.out;
  }
}

TEST(SavedEvidence, OfAgentSpeakIsFoundAgainAmongJasonsSteps) {
  const Finished crew =
      run_doxa({"replay", samples_folder + "crew.mas2j", samples_folder + "crew.json"});
  EXPECT_EQ(crew.status, 0) << crew.out << crew.err;
  EXPECT_TRUE(crew.printed("captain asks to do hoist") && crew.printed("repeats for ever"));

  const Finished alarm =
      run_doxa({"replay", samples_folder + "alarm.asl", samples_folder + "alarm.json"});
  EXPECT_EQ(alarm.status, 1) << alarm.out << alarm.err;
  EXPECT_TRUE(alarm.printed("that step was: alarm executes .asserta(quiet)")) << alarm.out;
}

TEST(SavedEvidence, OfAnAgentSpeakStrategyIsStillFollowed) {
  std::vector<std::string> check = {"check", samples_folder + "dice.asl", "--all-plans", "-f",
                                    "F B(dice, won)"};
  EXPECT_EQ(run_doxa(check).status, 1);
  check.insert(check.end(), {"--follow", samples_folder + "dice.json"});
  const Finished followed = run_doxa(check);
  EXPECT_EQ(followed.status, 0) << followed.out << followed.err;
}

}  // namespace
}  // namespace doxa::testing
