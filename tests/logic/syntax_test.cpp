#include <gtest/gtest.h>

#include "doxa/logic/normal_form.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/model/model.hpp"
#include "logic/toy_vocabulary.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"

namespace doxa {
namespace {

using Pair = std::pair<std::string, std::string>;

TEST(Syntax, ReadsAndPrints) {
  // An empty second entry means that the text prints as it is.
  const Pair cases[] = {
      {"not a and ~b || c && true", "!a & !b | c & true"},
      {"a -> (b -> c)", "a -> b -> c"},
      {"(a -> b) -> c", ""},
      {"(a <-> b) <-> c | d", "a <-> b <-> c | d"},
      {"a & b U c R d", "a & (b U (c R d))"},
      {"!a U X b", ""},
      {"a W b", ""},
      {"[]<>a;", "G F a"},
      {"[] (a->can-fly)", "G (a -> can-fly)"},
      {"GF a", "G F a"},
      {"AGEF a", "AG EF a"},
      {"AG F a", "A G F a"},
      {"AG (a -> F b)", "A G (a -> F b)"},
      {"A G a", ""},
      {"A[] a", "A G a"},
      {"E[G a]", "E G a"},
      {"A[a U b]", "A(a U b)"},
      {"AGE(a U b)", "AG E(a U b)"},
      {"A ((a U b))", ""},
      {"E(a & b U c | d)", "E((a & b) U (c | d))"},
      {"E(G a & b U c)", "E (G a & (b U c))"},
      {"K(a0, G b)", "K(a0, A G b)"},
      {"GK(team, a) & DK({a0, a2}, b) | GCK({a1}, c)",
       "GK(team, a) & DK({a0, a2}, b) | GCK(a1, c)"},
      {"O(a1, b)", ""},
      {"<team>X a & <<a0,a1>> F b", "<team>X a & <<a0, a1>>F b"},
      {"AG <team>(a U <<>>G b)", ""},
      {"F <{a0, team}> [] a", "F <<a0, team>>G a"},
      {"a & forall x, y. b | exists z. c", "a & (forall x. forall y. b | (exists z. c))"},
      {"Pmin=? [F a & b]", "Pmin=? [F (a & b)]"},
      {"Pmax = ? [a | b U<=10 c]", "Pmax=? [(a | b) U<=10 c]"},
      {"P=? [F a & G b]", "P=? [(F a & G b)]"},
      {"P=? [((F a) & b)]", "P=? [(F a & b)]"},
      {"P=? [F a U b]", ""},
      {"P>=0.9 [F<5 a]", "P>=0.9 [F<=4 a]"},
      {"AG Pmax>1/3 [G<=2 a] & P<1e-6 [X a]", ""},
      {"Rmin=? [F a]", ""},
      {"a R R<=7 [F a]", ""},
      {"G \"two words\"", ""},
      {"AG A.x = 3", "AG (A.x = 3)"},
      {"A (x + 1) > 2", "A ((x + 1) > 2)"},
      {"AGE > 3 & P = 1 & F < 2", ""},
      {"G(G(ag, goal) -> F A(ag, p(1, [])) | P(f))", "G (G(ag, goal) -> F A(ag, p(1, [])) | P(f))"},
      {"F F & A | G", ""},
      {"F U G", ""},
      {"F U U R", ""},
      {"K & O & not", ""},
  };
  ToyVocabulary vocabulary;
  for (const auto& [text, printed] : cases) {
    const Formula formula = vocabulary.parse(text);
    EXPECT_EQ(to_string(formula), printed.empty() ? text : printed);
    EXPECT_TRUE(vocabulary.parse(to_string(formula)) == formula) << text;
  }
  ASSERT_EQ(vocabulary.diagnostics.all().size(), 1U);
  EXPECT_EQ(vocabulary.diagnostics.all()[0].message, "this is read as E((a & b) U (c | d))");
}

TEST(Syntax, TellsCtlFromPathQuantifiers) {
  const std::pair<const char*, Op> cases[] = {{"AG a", Op::AG},           {"A G a", Op::All},
                                              {"G a", Op::Globally},      {"E(a U b)", Op::EU},
                                              {"E(a U F b)", Op::Exists}, {"EF G a", Op::Exists},
                                              {"G(ag, b)", Op::Atom},     {"AG", Op::Atom}};
  ToyVocabulary vocabulary;
  for (const auto& [text, op] : cases) {
    EXPECT_EQ(vocabulary.parse(text).op(), op) << text;
  }
}

TEST(Syntax, RandomFormulasParseBackFromTheirText) {
  ToyVocabulary vocabulary;
  for (std::uint64_t seed = 0; seed < 2000 * random_scale(); ++seed) {
    Random random(seed);
    RandomFormulas formulas(random, {.agents = 3, .knowledge = true, .strategies = true});
    const Formula formula = seed % 3 == 0 ? formulas.ltl(5) : formulas.ctl_star(5);
    ASSERT_TRUE(vocabulary.parse(to_string(formula)) == formula) << to_string(formula);
  }
  EXPECT_TRUE(vocabulary.diagnostics.all().empty());
}

TEST(Syntax, ExplainsMistakes) {
  const std::string too_deep = "this is nested more than 1000 levels deep";
  const Pair cases[] = {
      {"", "1: expected a formula, found the end of the text"},
      {"a &", "4: expected a formula after '&'"},
      {"G (a | b", "9: expected ')' to close the '(' in column 3"},
      {"a)", "2: this ')' closes no bracket"},
      {"a b", "3: expected an operator or the end of the formula, found 'b'"},
      {"\"é\" → b", "5: unexpected character '→'"},
      {"K(bob, a)", "3: this model has no agent called 'bob'"},
      {"K(a0)", "5: expected ',' and a formula, as in K(a0, f)"},
      {"GK({}, a)", "1: GK needs at least one agent"},
      {"<team> GF a", "8: a group's goal must be one of"},
      {"exists x. F a", "11: after 'exists', say which runs"},
      {"forall x. a &", "14: expected a formula"},
      {"F<=5 a", "1: a bound on steps belongs"},
      {"a U<=5 b", "3: a bound on steps belongs"},
      {"P=? [F<=5 a & G b]", "5: a bound on steps belongs"},
      {"P>=1.5 [F a]", "4: a probability lies between 0 and 1"},
      {"P>=1/0 [F a]", "4: '1/0' is not a number"},
      {"Rmin=? [G a]", "8: a cost is counted until a goal is reached"},
      {repeated("(", 5000, "") + "a", too_deep},
      {repeated("!", 5000, "") + "a", too_deep},
      {repeated("X", 5000, "") + " a", too_deep},
      {repeated("a", 5000, " <-> "), too_deep},
      {repeated("a", 5000, " -> "), too_deep},
      {repeated("a", 5000, " U "), too_deep},
      {"forall " + repeated("x#", 5000, ", ") + ". a", too_deep},
  };
  ToyVocabulary vocabulary;
  for (const auto& [text, expected] : cases) {
    std::string message = "no error";
    try {
      vocabulary.parse(text);
    } catch (const InputError& error) {
      message = std::to_string(error.diagnostic().column) + ": " + error.what();
    }
    EXPECT_NE(message.find(expected), std::string::npos) << text.substr(0, 40) << ": " << message;
    EXPECT_EQ(vocabulary.bound, 0U);
  }
}

TEST(Syntax, LongFormulasStayLinear) {
  ToyVocabulary vocabulary;
  EXPECT_EQ(vocabulary.parse(repeated("a#", 20000, " & ")).depth(), 2U);
  EXPECT_LT(to_string(vocabulary.parse(repeated("a#", 200, " W "))).size(), 10000U);
  EXPECT_FALSE(
      negation_normal_form(vocabulary.parse(repeated("a#", 300, " <-> "))).contains(Op::Iff));
}

TEST(NormalForm, PushesNegationsDown) {
  const Pair cases[] = {
      {"!AG (a -> EX b)", "EF (a & AX !b)"},
      {"!A (a U X b)", "E (!a R X !b)"},
      {"!(a <-> b)", "a & !b | !a & b"},
      {"!E(!!a U b)", "!E(a U b)"},
      {"!K(a0, !(a | false))", "!K(a0, !a & true)"},
      {"!forall x. AF a", "exists x. EG !a"},
  };
  ToyVocabulary vocabulary;
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(to_string(negation_normal_form(vocabulary.parse(text))), expected);
  }
}

TEST(NormalForm, SplitsConjunctions) {
  const Pair cases[] = {
      {"A G (a & X (b & F (c & d)))", "A G a; A G X b; A G X F (c & d); "},
      {"AG (a & K(a0, b & c)) & EX (a & b)", "AG a; AG K(a0, b); AG K(a0, c); EX (a & b); "},
      {"E G (a & b)", "E G (a & b); "},
  };
  ToyVocabulary vocabulary;
  for (const auto& [text, expected] : cases) {
    std::string listed;
    for (const Formula& conjunct : conjuncts_of(vocabulary.parse(text))) {
      listed += to_string(conjunct) + "; ";
    }
    EXPECT_EQ(listed, expected);
  }
}

class WordsOnlyModel : public Model {
 public:
  const StateSpace& space() const override { throw InternalError("this model has no states"); }
  Vocabulary& vocabulary() override { return vocabulary_; }
  std::vector<Property> properties() override { return {}; }

 private:
  ToyVocabulary vocabulary_;
};

TEST(PropertyFile, HoldsOneFormulaOnEachLine) {
  const Source source("p.txt",
                      "# comment\n"
                      "safe : G a  // why\n"
                      "\n"
                      "  F \"x # y\" -- why\r\n"
                      "\"best odds\": Pmax=? [F a]\n"
                      "broken: a &\n"
                      "safe: b\n");
  Diagnostics diagnostics;
  std::string listed;
  for (const Property& property : WordsOnlyModel().read_properties(source, diagnostics)) {
    listed += property.name + '|' + property.text + '|' + to_string(property.formula);
    listed += property.is_requirement ? "\n" : "?\n";
  }
  EXPECT_EQ(listed,
            "safe|G a|A G a\n"
            "F \"x # y\"|F \"x # y\"|A F \"x # y\"\n"
            "best odds|Pmax=? [F a]|Pmax=? [F a]?\n");
  ASSERT_EQ(diagnostics.all().size(), 2U);
  EXPECT_EQ(diagnostics.all()[0].line, 6U);
  EXPECT_EQ(diagnostics.all()[1].message, "line 2 already has a property called 'safe'");
}

}  // namespace
}  // namespace doxa
