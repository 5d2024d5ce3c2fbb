// forall, exists and count over the agents of a system.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "doxa/logic/printer.hpp"
#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

/// The hub a, and the robots b1 to b3, each of which is inside for a while.
class Quantifiers : public ::testing::Test {
 protected:
  Quantifiers() { team.as_project("environment: world.env agents: a; b #3;"); }

  std::string written_out(const std::string& formula) const {
    const LoadedFile file(doxa::testing::request_for(team.path, {}, {.formulas = {formula}}));
    return file.ok() ? to_string(file.subjects().at(0).properties.at(0).formula)
                     : file.diagnostics().back().message;
  }

  Team team{{"", "!go. +!go <- +inside; -inside; dock; .send(a, tell, done)."},
            "parameter seats = 2; group pair = b1, b2; action dock by A do +at(A, dock);"};
};

TEST_F(Quantifiers, AreWrittenOut) {
  const std::pair<const char*, const char*> cases[] = {
      {"forall r: b. B(r, inside)", "B(b1, inside) & B(b2, inside) & B(b3, inside)"},
      {"exists r: pair. Fact(at(r, dock))", "Fact(at(b1, dock)) | Fact(at(b2, dock))"},
      {"forall R in pair. B(a, done[source(R)])",
       "B(a, done[source(b1)]) & B(a, done[source(b2)])"},
      {"forall r:a.B(r,r(r))", "B(a, r(a))"},
      {"forall b: {a, b2}. K(b, true)", "K(a, true) & K(b2, true)"},
      {"exists r. r != b1 & b2 != r & G(r, go)", "G(a, go) | G(b3, go)"},
      {"forall r, s: pair. r != s -> B(r, p(s))", "B(b1, p(b2)) & B(b2, p(b1))"},
      {"forall pair r, exists s: pair. r = s & I(s, go)", "I(b1, go) & I(b2, go)"},
      {"for some r: pair, eventually B(r, inside)", "A F B(b1, inside) | A F B(b2, inside)"},
      {"forall s: a. count r: b. B(s, p(r)) > 1", "count(r: b. B(a, p(r))) >= 2"},
      {"count r: pair. EF B(r, inside) >= 1", "EF B(b1, inside) | EF B(b2, inside)"},
  };
  for (const auto& [formula, expected] : cases) {
    EXPECT_EQ(written_out(formula), expected) << formula;
  }
}

TEST_F(Quantifiers, EachSpellingOfACountIsTheSameAtom) {
  for (const char* count :
       {"count r: b. B(r, inside) <= 1", "count(r: b. B(r, inside)) <= 1",
        "(count r: b. B(r, inside)) <= 1", "(count r: b. B(r, inside) <= 1)",
        "count { r: b. B(r, inside) } < 2", "count b r, B(r, inside) < seats",
        "seats - 1 >= count r: b. B(r, inside)", "!(count(r: b. B(r, inside)) >= 2)"}) {
    EXPECT_EQ(written_out(std::string("AG ") + count), "AG !(count(r: b. B(r, inside)) >= 2)");
  }
}

// A count with knowledge in it lists the combinations, and each agent knows what it believes.
TEST_F(Quantifiers, ACountAgreesWithItsCombinations) {
  std::vector<std::string> formulas;
  for (const char* relation : {"<", "<=", "=", "!=", ">=", ">"}) {
    for (const char* other : {"0", "1", "2", "3", "4", "count(s: pair. G(s, go)) - 1"}) {
      formulas.push_back(fmt::format(
          "AG (count(r: b. B(r, inside)) {0} {1} <-> count(r: b. K(r, B(r, inside))) {0} {1})",
          relation, other));
    }
  }
  EXPECT_EQ(team.check(formulas).verdicts(), std::string(formulas.size(), 'H'));
}

TEST_F(Quantifiers, Verdicts) {
  const Checked checked = team.check(
      {"forall r: b. F Fact(at(r, dock))", "AG count r: b. B(r, inside) <= 2",
       "EF count r: b. B(r, inside) = 3", "AG count(r: b. B(r, inside)) <= count(r: b. G(r, go))",
       "AG count(r: b. B(r, inside)) >= count(r: b. G(r, go))",
       "EF count r: b. (count s: b. s != r & B(s, inside) >= 2) = 1"});
  EXPECT_EQ(checked.verdicts(), "HVHHVH") << checked.messages();
  EXPECT_EQ(checked.result(0).formula, "forall r: b. F Fact(at(r, dock))");
}

TEST_F(Quantifiers, InPsl) {
  EXPECT_EQ(team.check_psl({"forall r: b. <> B(r, inside)", "[] count r: b. B(r, inside) <= 2",
                            "forall r. [] ~(B(r, inside) & Fact(at(r, dock)))",
                            "exists r: b. [] ~B(r, insde)"})
                .verdicts(),
            "HVHE");
}

TEST_F(Quantifiers, AnAtomIsASlipOnlyIfNoInstanceIsPossible) {
  for (const char* formula : {"forall r: b. AG !B(r, insde)", "AG count r: b. B(r, insde) <= 1",
                              "AG count r: b. !B(r, insde) = 3"}) {
    const Checked checked = team.check({formula});
    EXPECT_EQ(checked.verdicts(), "E") << formula;
    EXPECT_EQ(checked.report.diagnostics.size(), 1U) << checked.messages();
    EXPECT_TRUE(checked.mentions("B(r, insde)") && checked.mentions("did you mean 'inside'?"));
  }
  EXPECT_EQ(team.check({"forall r. AG !(B(r, inside) & Fact(at(r, dock)))", "AG !B(a, inside)"})
                .verdicts(),
            "HE");
}

TEST_F(Quantifiers, Errors) {
  const std::pair<const char*, const char*> cases[] = {
      {"forall r: c. B(r, inside)", "no agent or group is called 'c'"},
      {"(forall r: b. true) & B(r, inside)", "no agent or group is called 'r'"},
      {"F B(b, inside)", "no agent or group is called 'b'"},
      {"forall r: b. r = pair", "'pair' is a group, not one agent"},
      {"forall r: b. exists r: b. true", "there is already a variable 'r'"},
      {"AG count r: b. B(r, inside)", "expected a comparison, found the end of the text"},
      {"forall r: b. B(r, p(X))", "a property cannot have the variable X"},
  };
  for (const auto& [formula, message] : cases) {
    EXPECT_EQ(written_out(formula), message) << formula;
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
