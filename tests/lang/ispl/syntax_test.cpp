#include <gtest/gtest.h>

#include "small_file.hpp"

namespace doxa::testing {
namespace {

struct Edit {
  std::string SmallFile::* part;
  std::string text;
  std::string message;
};

Checked lint_edited(const Edit& edit) {
  SmallFile file{.variables = "e : {u, v}; f : {v, u, w}; h : {u, k}; b : boolean; big : 20..30;"};
  file.*edit.part = edit.text;
  return file.lint();
}

TEST(IsplSyntax, BadInputIsAnErrorWithItsPlace) {
  const auto line = &SmallFile::evolution;
  const auto formula = &SmallFile::formulas;
  const Edit edits[] = {
      {&SmallFile::variables, "AG : boolean;", "'AG' is a reserved word"},
      {&SmallFile::variables, "n : 3..1;", "this range is empty"},
      {&SmallFile::variables, "n : 0..9999999999;", "at most 4294967296 values"},
      {&SmallFile::variables, "e : {x, u};", "both a variable and a value"},
      {&SmallFile::variables, "on : boolean;", "both a variable and a value"},
      {&SmallFile::variables, "_n : boolean;", "unexpected character '_'"},
      {&SmallFile::observed, "shown", "one of the Obsvars"},
      {&SmallFile::observed, "sean", "did you mean 'seen'?"},
      {&SmallFile::protocol, "", "only the environment may leave"},
      {&SmallFile::protocol, "Other : {c};", "P has no action 'c'"},
      {&SmallFile::protocol, "Action = a : {a};", "can test an action"},
      {&SmallFile::protocol, "Other : {a}; x = 1 : {b};", "must be the last"},
      {line, "x = 1 if b;", "expected a condition"},
      {line, "x = 1 if x = 1 -> y = 1;", "no '->'"},
      {line, "x = 1 if Action <> a;", "!(Action = name)"},
      {line, "x = -y if x = 1;", "a number after '-'"},
      {line, "b = ~~b if x = 1;", "expected a variable or a value"},
      {line, "x = 1 if x < 16;", "16 is outside the range of 'x'"},
      {line, "x = 16 if x = 1;", "16 is outside the range of 'x'"},
      {line, "x = 1 if 1 = 1;", "two constants"},
      {line, "x = 1 if 1 < x < 3;", "expected a value"},
      {line, "x = big if x = 1;", "no value in common"},
      {line, "x = 1 and x = 2 if x = 1;", "assigns 'x' twice"},
      {line, "x = b + 1 if x = 1;", "expected a number, found a boolean"},
      {line, "b = b & x if x = 1;", "expected a boolean, found a number"},
      {line, "x = 1 if e < f;", "has no order"},
      {line, "x = 1 if e = h;", "cannot be compared"},
      {line, "f = e if x = 1;", "do not have the same values"},
      {line, "e = w if x = 1;", "'e' has no value 'w'"},
      {line, "x = 1 if P.x = 1;", "without a prefix"},
      {line, "x = 1 if seen = 1;", "did you mean 'Environment.seen'?"},
      {line, "x = 1 if Environment.hidden = 1;", "P cannot see Environment.hidden"},
      {line, "x = Environment.seen if x = 1;", "cannot read Lobsvars"},
      {line, "x = x * 4000000000 * 4000000000 if x = 1;", "62 bits"},
      {&SmallFile::atoms, "p if x = 1;", "did you mean 'P.x'?"},
      {&SmallFile::initial, "P.x < 3", "InitStates cannot have"},
      {formula, "", "expected a formula"},
      {formula, "s;", "has no atom 's'"},
      {formula, "P.x = 1;", "define an atom"},
      {formula, "G p;", "start the formula with LTL"},
      {formula, "p U q;", "A(f U g)"},
      {formula, "LTL AG p;", "'AG' cannot be used here"},
      {formula, "CTL* G p;", "inside A or E"},
      {formula, "CTL* <g>X p;", "ATL mixes with neither"},
      {formula, "LDL [p*] q;", "LDL is not part of"},
      {formula, "K(g, p);", "no agent 'g'"},
      {formula, "GK(P, p);", "an agent, not a group"},
      {formula, std::string(5000, '!') + "p;", "nested"},
      {line, "x = 1 if " + std::string(5000, '!') + "x = 1;", "nested"},
  };
  for (const Edit& edit : edits) {
    const Checked checked = lint_edited(edit);
    ASSERT_TRUE(checked.mentions(edit.message)) << edit.text << '\n' << checked.messages();
    EXPECT_EQ(checked.report.diagnostics[0].severity, Severity::Error) << edit.text;
    EXPECT_GT(checked.report.diagnostics[0].line, 0U) << edit.text;
  }
}

TEST(IsplSyntax, RepeatsAndSurprisingReadingsAreWarnings) {
  const Edit edits[] = {
      {&SmallFile::variables, "x : boolean;", "the first is kept"},
      {&SmallFile::atoms, "p if P.nothing = 1; p if P.x = 1;", "the last is kept"},
      {&SmallFile::formulas, "LTL !p U q;", "is read as '!(p U q)'"},
      {&SmallFile::formulas, "CTL* A(G p and F q);", "is read as 'G (p and q)'"},
      {&SmallFile::formulas, "CTL* A((F p) or q U r);", "is read as '(f or q) U r'"},
  };
  for (const Edit& edit : edits) {
    const Checked checked = lint_edited(edit);
    ASSERT_EQ(checked.report.diagnostics.size(), 1U) << edit.text << checked.messages();
    EXPECT_EQ(checked.report.diagnostics[0].severity, Severity::Warning) << edit.text;
    EXPECT_TRUE(checked.mentions(edit.message)) << checked.messages();
  }
  const SmallFile clear{.evolution = "(x = 1 and (y = 2)) if x + 0 < 16 and x != 1; --x--1\n",
                        .formulas = "LTL !(p U q); CTL* A((G p) and (F q)); true <-> !false;"};
  EXPECT_EQ(clear.lint().messages(), "");
}

// The readings are those that MCMAS 1.3.0 prints.
TEST(IsplSyntax, FormulasBindAndPrintAsInMcmas) {
  const std::pair<std::string, std::string> cases[] = {
      {"AG p -> q -> !r", "((AG p) -> (q -> (! r)))"},
      {"p or q and r and p", "(p || ((q && r) && p))"},
      {"A(!p U q or r)", "A((! p) U (q || r))"},
      {"<g>X p and <g>(p U O(P, q))", "((<g>X p) && <g>(p U O(P, q)))"},
      {"LTL G !p U q", "(A (G (! (p U q))))"},
      {"LTL F p and K(P, p U q U r)", "(A ((F p) && K(P, (A ((p U q) U r)))))"},
      {"CTL* A G p and A F q", "(A (G (p && (A (F q)))))"},
      {"CTL* A G !p and A F q", "((A (G (! p))) && (A (F q)))"},
      {"CTL* A(G p and q or r)", "(A ((G (p && q)) || r))"},
      {"CTL* A(G (p and q) and r)", "(A ((G (p && q)) && r))"},
      {"CTL* A(p and q U r)", "(A (p && (q U r)))"},
      {"CTL* A(G !p and q or r U p)", "(A ((((G (! p)) && q) || r) U p))"},
      {"CTL* A(G !p or q and r U p)", "(A ((G (! p)) || (q && (r U p))))"},
      {"CTL* A(!p U q and r)", "(A (! (p U (q && r))))"},
      {"CTL* A(G E F !p and r)", "(A (G ((E (F (! p))) && r)))"},
  };
  for (const auto& [written, printed] : cases) {
    const Checked checked = SmallFile{.formulas = written + ";"}.check();
    ASSERT_TRUE(checked.loaded()) << checked.messages();
    EXPECT_EQ(checked.result(0).formula, printed);
  }
}

TEST(IsplSyntax, LongChainsAreNotNesting) {
  std::string condition = std::string(5000, '(') + "P.x = 1";
  std::string formula = "p";
  for (int i = 0; i < 5000; ++i) {
    condition += " or P.x = 12)";
    formula += " and p";
  }
  const SmallFile file{.atoms = "p if " + condition + ";", .formulas = formula + ";"};
  EXPECT_EQ(file.check().verdicts(), "H");
}

TEST(IsplSyntax, EveryTruncatedFileIsRefused) {
  const std::string text = SmallFile{}.text();
  for (std::size_t length = 0; length + 1 < text.size(); ++length) {
    ASSERT_TRUE(lint_text("cut.ispl", text.substr(0, length)).mentions("error")) << length;
  }
}

}  // namespace
}  // namespace doxa::testing
