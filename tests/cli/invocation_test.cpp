#include "doxa/cli/arguments/invocation.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "doxa/cli/arguments/flags.hpp"
#include "doxa/cli/help/help.hpp"
#include "doxa/cli/process/terminal.hpp"
#include "support/doxa_process.hpp"

namespace doxa {
namespace {

Invocation understood(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  Invocation invocation;
  parse_invocation(words, invocation);
  return invocation;
}

using NamedValues = std::map<std::string, std::string>;
using Words = std::vector<std::string>;

TEST(Invocation, TakesFlagsAndOperandsInAnyOrder) {
  const Invocation invocation = understood(
      "--timeout 2m check n=3 -f -dynamic runs/n=3.labs --max-memory=1.5G -f [a,b] "
      "--fair --steps 7 --no-fair --threads 3");
  EXPECT_EQ(invocation.command, Command::Check);
  EXPECT_EQ(invocation.model.path, "runs/n=3.labs");
  EXPECT_EQ(invocation.model.inputs.parameters, (NamedValues{{"n", "3"}}));
  EXPECT_EQ(invocation.model.inputs.formulas, (Words{"-dynamic", "[a,b]"}));
  EXPECT_EQ(invocation.model.inputs.flags, (NamedValues{{"--no-fair", ""}, {"--steps", "7"}}));
  EXPECT_EQ(invocation.limits.seconds, 120);
  EXPECT_EQ(invocation.limits.bytes, 3U << 29);
  EXPECT_EQ(invocation.check.engine_options.threads, 3U);
  EXPECT_EQ(understood("lint -- -odd.can").model.path, "-odd.can");
}

TEST(Invocation, UsesAllCoresAndMostMemoryByDefault) {
  const Invocation invocation = understood("check a.can");
  EXPECT_EQ(invocation.check.engine_options.threads, available_cores());
  EXPECT_GT(invocation.limits.bytes, available_bytes() / 2);
}

TEST(Invocation, ReadsTheCommandLineOfCanVerify) {
  const Invocation invocation =
      understood("-static -dynamic -p q.txt -Ms 9 -mp 1 -Mp 2 -mc 3 -Mc 4 a.can");
  EXPECT_EQ(invocation.command, Command::Check);
  EXPECT_EQ(invocation.limits.states, 9U);
  EXPECT_EQ(invocation.model.inputs.property_files, Words{"q.txt"});
  EXPECT_EQ(invocation.model.inputs.flags, (NamedValues{{"--min-plans", "1"},
                                                        {"--max-plans", "2"},
                                                        {"--min-name-length", "3"},
                                                        {"--max-name-length", "4"}}));
  EXPECT_EQ(understood("-static a.can").command, Command::Lint);
}

TEST(Invocation, ReadsTheCommandLineOfSliver) {
  const Invocation invocation =
      understood("a.labs n=3 --simulate 2 --steps 9 --rnd-seed=5 --backend cadp --no-properties");
  EXPECT_EQ(invocation.command, Command::Run);
  EXPECT_EQ(invocation.traces, 2U);
  EXPECT_EQ(invocation.steps, 9U);
  EXPECT_EQ(invocation.seed, 5U);
  EXPECT_TRUE(invocation.model.inputs.flags.empty());
  EXPECT_FALSE(invocation.model.own_properties);
  EXPECT_EQ(invocation.notes.size(), 1U);
  EXPECT_EQ(understood("a.labs --simulate 0").command, Command::Check);
}

TEST(Invocation, RefusesBadUsage) {
  const std::pair<std::string, std::string> cases[] = {
      {"chek a.can", "did you mean 'check'?"},
      {"check a.can --thread 2", "did you mean '--threads'?"},
      {"check", "no model is named"},
      {"replay a.can", "no saved result is named"},
      {"check a.can q.txt", "'q.txt' is one file too many"},
      {"check a.can -f", "-f needs a value"},
      {"check a.can --json=no", "--json takes no value"},
      {"check a.can n=", "the parameter 'n' needs a value"},
      {"check a.can n=1 n=2", "the parameter 'n' is given twice"},
      {"check a.can --threads 0", "--threads needs a whole number from 1 to 1024, not '0'"},
      {"check a.can --max-states 1e3", "--max-states needs a whole number"},
      {"check a.can --timeout -1", "--timeout needs a time"},
      {"check a.can --timeout nan", "--timeout needs a time"},
      {"check a.can --max-memory 512", "--max-memory needs a size"},
      {"check a.can --max-memory 4X", "--max-memory needs a size"},
      {"check a.can --seed 1", "--seed does not apply to 'doxa check'"},
      {"check a.can --format dot", "'doxa check' has no format 'dot'"},
      {"run a.can --runs 5 --interactive", "only one of"},
      {"run a.can --runs 5 --steps 0", "--runs needs runs that end"},
      {"run a.can --runs 5 --confidence 95", "--confidence needs a number between 0 and 1"},
      {"check a.ispl -uniform", "uniform strategies (-uniform) are not supported"},
      {"check a.ispl -atlk 2", "uniform strategies (-atlk 2) are not supported"},
  };
  for (const auto& [line, words] : cases) {
    try {
      understood(line);
      ADD_FAILURE() << "accepted: " << line;
    } catch (const InputError& error) {
      EXPECT_NE(render(error.diagnostic()).find(words), std::string::npos) << error.what();
    }
  }
}

TEST(Help, AndTheManualNameEveryFlag) {
  const std::string manual = testing::read_whole_file("docs/command-line.md");
  for (const FlagSpec& flag : flag_specs()) {
    EXPECT_NE(command_help(flag.commands.front()).find(flag.name), std::string::npos) << flag.name;
    for (const char* format : {"bash", "zsh"}) {
      EXPECT_NE(help_in_format(format, {}).find(flag.name), std::string::npos) << flag.name;
    }
    EXPECT_NE(manual.find(flag.name), std::string::npos) << flag.name;
  }
}

TEST(Progress, GivesStatesRateAndMemory) {
  EXPECT_EQ(activity_text({"explicit", {"exploring", 5'000'000}, 80 << 20}, 2),
            "explicit: exploring, 5.0M states, 2.5M a second, 80 MiB, 2 s");
}

}  // namespace
}  // namespace doxa
