#include <gtest/gtest.h>

#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

using doxa::testing::check_file;
using doxa::testing::ScratchFolder;

TEST(Psl, BindsAsAjpfDoes) {
  Scenario scenario(gwen({doing("+x")}));
  const std::pair<const char*, const char*> claims[] = {
      {"F & F || T", "V"},   // || is tighter than &,
      {"F -> T & F", "H"},   // which is tighter than ->,
      {"F -> F -> F", "V"},  // which groups to the left,
      {"F -> F U F", "V"},   // and is tighter than U.
      {"T U B(a, x) R F", "V"}, {"A ~F & E B(a, x)", "H"},
      {"A(~B(a, x))", "V"},     {"[]<>~~B (a, x)", "H"},
  };
  for (const auto& [claim, verdict] : claims) {
    EXPECT_EQ(scenario.check({claim}).verdicts(), verdict) << claim;
  }
}

TEST(Psl, ReadsEntriesAcrossLinesAndComments) {
  const Checked checked =
      Scenario(gwen({doing("+x(\"a:b\")")}))
          .check_psl(
              "// Authors: see http://example.org\n# note: skipped\n/* old\n0: F */\n"
              "first-1 : <>\n  // why: because\n  B(a, x(\"a:b\"))\n\n2b:F");
  ASSERT_EQ(checked.verdicts(), "HV") << checked.messages();
  EXPECT_EQ(checked.result(0).name, "first-1");
}

TEST(Psl, RefusesBadInput) {
  std::string chain = "1: T";
  for (int i = 0; i < 3000; ++i) {
    chain += " U T";
  }
  const std::pair<std::string, const char*> texts[] = {
      {"<> B(a, x)", "has no key"},
      {"1: <> (B(a, x)", "1:7: error: this '(' is never closed"},
      {"1: <> (B(a, x) F)", "expected ')'"},
      {"1: <> B(a, x)) & F", "1:14: error: this ')' closes no bracket"},
      {"1: B(z, x)", "no agent or group is called 'z'"},
      {"1: B(a, p(X))", "write _ to match anything"},
      {"1: B(a, x) B(a, y)", "expected U, R"},
      {"1:", "expected a property"},
      {chain, "nested more than"},
  };
  for (const auto& [text, words] : texts) {
    const Checked checked = Scenario(gwen({doing("+x")})).check_psl(text);
    EXPECT_TRUE(!checked.loaded() && checked.mentions(words)) << checked.messages();
  }
}

TEST(Psl, MindsOnlyTheEntryThatIsAskedFor) {
  ScratchFolder folder;
  const std::string program = folder.write("a.gwen", gwen({doing("+x")}));
  const std::string claims = folder.write("a.psl", "Claims\n1: <> (B(a, x)\n2: <> B(a, x)\n");
  const auto check = [&](const char* key) {
    return doxa::testing::run_doxa({"check", program, "-p", claims, "--property", key});
  };
  EXPECT_EQ(check("2").status, 0);
  EXPECT_TRUE(check("1").complained("never closed"));
  EXPECT_TRUE(check("3").err.starts_with("doxa: error: there is no property '3'"));
}

class ProjectFiles : public ::testing::Test {
 protected:
  ProjectFiles() {
    folder.write("one.gwen", gwen({doing(".send(twin, :tell, hi), +!h [perform]",
                                         "+!h [perform] : {.sent(twin, :tell, hi)} <- +recalls;"
                                         "+!h [perform] : {True};")}));
    folder.write("claims.psl",
                 "other: B(stranger, x)\nkey: <> (B(a, recalls) & B(twin, recalls))\n");
  }

  Checked check_project(const std::string& ail, const std::string& key = "key") {
    folder.write("system.ail", ail);
    return check_file(folder.write("run.jpf",
                                   "@using = mcapl\ntarget = ail.util.AJPF_w_AIL\n"
                                   "target.args = ${mcapl}/system.ail,\\\n  claims.psl, " +
                                       key),
                      settings);
  }

  ScratchFolder folder;
  Settings settings;
  const std::string twins =
      "// header: text\r\nmas.agent.1.file = /one.gwen\r\nmas.agent.1.builder = "
      "gwendolen.GwendolenAgentBuilder \r\n"
      "mas.agent.2.file: one.gwen\nmas.agent.2.name twin\n";
};

TEST_F(ProjectFiles, NameAgentsAndOneProperty) {
  const Checked checked = check_project(twins + "env = ail.mas.DefaultEnvironment\nlog.info = x\n");
  EXPECT_EQ(checked.verdicts(), "H");
  EXPECT_EQ(checked.messages(), "");
  EXPECT_EQ(check_project(twins + "ail.store_sent_messages = false").verdicts(), "V");
}

TEST_F(ProjectFiles, PassTheirKeysToTheEnvironment) {
  folder.write("world.env", "parameter level = 1;");
  settings.formulas = {"Fact(level(2))"};
  EXPECT_EQ(check_project(twins + "env = world.env\nlevel = 2").verdicts(), "HH");
  settings.flags = {{"--env", folder.path("world.env")}};
  EXPECT_EQ(check_project(twins + "env = some.JavaClass").verdicts(), "HV");
}

TEST_F(ProjectFiles, WarnOfWhatIsIgnored) {
  EXPECT_TRUE(check_project(twins + "mas.agent.4.file = one.gwen").mentions("without gaps"));
  EXPECT_TRUE(check_project(twins + "ajpf.transition_every_reasoning_cycle=false")
                  .mentions("observes every step"));
}

TEST_F(ProjectFiles, RefuseBadInput) {
  const std::pair<std::string, const char*> texts[] = {
      {twins + "env = gwendolen.simple.SimpleEnv", "cannot find the source of the class"},
      {"env = ail.mas.DefaultEnvironment", "names no agents"},
      {"mas.file = missing.gwen", "system.ail:1:12: error: cannot find the file"},
      {"mas.file = one.gwen\nmas.builder = juno.JunoMASBuilder",
       "no agent language with the builder"},
      {"mas.agent.1.file = one.gwen\nmas.agent.2.file = one.gwen", "two agents are called 'a'"},
  };
  for (const auto& [text, words] : texts) {
    const Checked checked = check_project(text);
    EXPECT_TRUE(!checked.loaded() && checked.mentions(words)) << checked.messages();
  }
  EXPECT_TRUE(check_project(twins, "absent").mentions("no property with the key 'absent'"));
}

TEST(Examples, HaveTheVerdictsThatTheirCommentsGive) {
  const std::tuple<std::string, std::map<std::string, std::string>, const char*> examples[] = {
      {"rescue", {}, "HHV"},
      {"contract_net", {}, "HHH"},
      {"contract_net", {{"lossy", "yes"}}, "VHH"},
  };
  for (const auto& [name, parameters, verdicts] : examples) {
    const std::string stem = "examples/bdi/" + name;
    const Checked checked =
        check_file(stem + ".ail", {.parameters = parameters, .property_files = {stem + ".psl"}});
    EXPECT_EQ(checked.verdicts(), verdicts) << name;
    EXPECT_EQ(checked.messages(), "") << name;
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
