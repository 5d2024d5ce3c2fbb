#include "doxa/lang/bdi/terms/solver.hpp"

#include <gtest/gtest.h>

#include <set>

#include "doxa/base/random.hpp"
#include "doxa/lang/bdi/environment/effect_reader.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "support/random_scale.hpp"

namespace doxa::bdi {
namespace {

/// Reads terms with Jason's syntax, and rules and queries with that of environments.
class Prolog {
 public:
  Term term(const std::string& text) {
    TokenCursor tokens = scan(text);
    return TermReader(tokens, terms, {true, true, true, true, true}).expression();
  }

  void consult(const std::string& text) {
    TokenCursor tokens = scan(text);
    env::EffectReader reader(tokens, terms);
    while (!tokens.at_end()) {
      rules.add(terms, reader.rule());
      tokens.expect(";");
    }
  }

  /// The instances of the goal, with spaces between.
  std::string answers(const std::string& goal_text, Extensions* extensions = nullptr) {
    const Term goal = term(goal_text);
    std::string joined;
    for (const Term found : Solver(terms, {facts, &rules, extensions}).all(goal, goal)) {
      joined += (joined.empty() ? "" : " ") + text_of(terms, found);
    }
    return joined;
  }

  Terms terms;
  Rules rules;
  std::vector<Term> facts;

 private:
  TokenCursor scan(const std::string& text) {
    ScannerRules syntax = term_scanner_rules();
    syntax.escapes = true;
    for (const char* symbol :
         {":-", ":", ";", "!", "<", "<=", ">", "=", "==", "!=", "{", "}", "**"}) {
      syntax.symbols.emplace_back(symbol);
    }
    return TokenCursor(tokenize(sources_.add("text", text), syntax, diagnostics_));
  }

  Sources sources_;
  Diagnostics diagnostics_;
};

TEST(Terms, PrintAndSurviveTheirPortableForm) {
  const std::pair<const char*, const char*> spellings[] = {
      {"f(X, [1, 2.5 | Y], X)", "f(_0,[1,2.5|_1],_0)"},
      {"~p(\"a\\\"b\")[source(self)]", "~p(\"a\"b\")[source(self)]"},
      {"1 + 2 * 3 - 2 ** 3 ** 0", "5"},
      {"f(7 div 2, 7 mod 2, -0, 1 / 0, 0 / 0, 1e21)", "f(3,1,0,Infinity,NaN,1e+21)"},
      {"(X + 1) * -Y", "((_0+1)*-(_1))"},
      {"'_odd name'('', math.pi)", "_odd name(,math.pi)"},
  };
  for (const auto& [written, printed] : spellings) {
    Prolog here;
    const Term term = here.term(written);
    EXPECT_EQ(text_of(here.terms, term), printed);
    const std::string saved = write_portable(here.terms, term);
    EXPECT_EQ(read_portable(here.terms, saved), term) << saved;
  }
  Terms terms;
  for (const std::string& bad :
       {std::string("f(a"), std::string("'a"), std::string("[a|]"), std::string(9999, '[')}) {
    EXPECT_FALSE(read_portable(terms, bad));
  }
}

TEST(Terms, KeepSetsInTextOrder) {
  Prolog prolog;
  Term set = empty_set;
  for (const char* text : {"p(2)", "q", "p(10)", "p(a)", "p(2)", "p"}) {
    set = set_with(prolog.terms, set, prolog.term(text));
  }
  EXPECT_EQ(text_of(prolog.terms, set), "$(p,p(10),p(2),p(a),q)");
  EXPECT_EQ(make_set(prolog.terms, prolog.terms.arguments(set)), set);
}

TEST(Solver, AnswersLikeProlog) {
  Prolog prolog;
  env::add_condition_rules(prolog.terms, prolog.rules);
  for (const char* fact : {"p(1)", "p(2)", "p(3)", "any(_)", "s(a)[x(1), x(2)]", "~s(b)"}) {
    prolog.facts.push_back(prolog.term(fact));
  }
  prolog.consult(
      "first(X) :- p(X), !; first(9);"
      "outer(X, Y) :- p(X), X < 3, first(Y);"
      "local(X) :- p(X), ~(p(Y), !, Y == X);"
      "either(X) :- (X = 5 | p(X), X > 2 | X = 0);"
      "app([], L, L); app([H | T], L, [H | R]) :- app(T, L, R);"
      "same(X, X); loop(X) :- same(X, f(X));"
      "fact(0, 1) :- !; fact(N, F) :- fact(N - 1, G), F == N * G;"
      "many(N) :- count { p(X), X != 2 } = N; pairs(L) :- findall { f(X, _) : p(X), X < 3 } = L;");
  const std::pair<const char*, const char*> queries[] = {
      {"first(X)", "first(1)"},
      {"outer(X, Y)", "outer(1,1) outer(2,1)"},
      {"local(X)", "local(2) local(3)"},
      {"either(X)", "either(5) either(3) either(0)"},
      {"app(X, Y, [a])", "app([],[a],[a]) app([a],[],[a])"},
      {"loop(X)", ""},
      {"same(f(X), X)", ""},
      {"same(f(X, Y), f(Y, g(X)))", ""},
      {"any(f(X))", "any(f(_0))"},
      {"fact(5, F)", "fact(5,120)"},
      {"many(N)", "many(2)"},
      {"pairs(L)", "pairs([f(1,_1),f(2,_0)])"},
      {"s(X)", "s(a)"},
      {"~s(X)", "~s(b)"},
      {"s(X)[x(N)]", "s(a)[x(1)] s(a)[x(2)]"},
      {"s(X)[y]", ""},
      {"s(X)[x(2) | Rest]", "s(a)[x(2),x(1)]"},
  };
  for (const auto& [query, answers] : queries) {
    EXPECT_EQ(prolog.answers(query), answers) << query;
  }
}

TEST(Solver, CallsTheExtensionsOfALanguage) {
  struct Colours : Extensions {
    explicit Colours(Prolog& owner) : prolog(owner) {}
    bool defines(Term name) const override { return name == prolog.terms.atom(".colour"); }
    std::vector<Term> solutions(Term /*goal*/) override {
      return {prolog.term(".colour(red)"), prolog.term(".colour(blue)")};
    }
    std::optional<Term> evaluate(Term /*expression*/) override { return prolog.term("purple"); }
    Prolog& prolog;
  };
  Prolog prolog;
  Colours colours(prolog);
  prolog.consult("mix(X, Z) :- .colour(X), X != red, Z = X + red;");
  EXPECT_EQ(prolog.answers("mix(X, Z)", &colours), "mix(blue,purple)");
}

TEST(Solver, WalksLongListsInLinearTime) {
  Prolog prolog;
  prolog.consult("rev([], L, L); rev([H | T], A, L) :- rev(T, [H | A], L);");
  Terms& terms = prolog.terms;
  std::vector<Term> numbers(20'000);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = terms.number(static_cast<double>(i));
  }
  const Term goal =
      terms.make(terms.atom("rev"), {terms.list(numbers), known::nil, terms.variable(0)});
  const Term solved = Solver(terms, {{}, &prolog.rules}).first(goal).value();
  EXPECT_EQ(terms.elements(terms.argument(solved, 2)),
            std::vector(numbers.rbegin(), numbers.rend()));
}

// Random stratified programs over binary relations on three constants, against bottom-up
// evaluation.
TEST(Solver, AgreesWithBottomUpEvaluation) {
  using Relation = std::set<std::pair<int, int>>;
  const std::string variables = "XYZ";
  for (std::uint64_t seed = 0; seed < 100 * random_scale(); ++seed) {
    Random random(seed);
    std::vector<Relation> relations(5);
    std::string text = "d(0); d(1); d(2);";
    for (int i = 0; i < 8; ++i) {
      const auto [x, y] = std::pair<int, int>(random.below(3), random.below(3));
      relations[i % 2].emplace(x, y);
      text +=
          "r" + std::to_string(i % 2) + "(" + std::to_string(x) + "," + std::to_string(y) + ");";
    }
    for (std::size_t clause = 4; clause < 10; ++clause) {
      const std::size_t head = clause / 2;
      std::vector<bool> satisfied(27, true);
      std::string positive;
      std::string negative;
      for (int literal = 0; literal < 2; ++literal) {
        const std::size_t called = random.below(head);
        const auto [left, right] = std::pair(random.below(3), random.below(3));
        const bool negated = random.one_in(3);
        (negated ? negative : positive) += std::string(negated ? ", ~r" : "r") +
                                           std::to_string(called) + "(" + variables[left] + "," +
                                           variables[right] + (negated ? ")" : "), ");
        for (int all = 0; all < 27; ++all) {
          const int values[] = {all % 3, all / 3 % 3, all / 9};
          satisfied[all] = satisfied[all] &&
                           relations[called].contains({values[left], values[right]}) != negated;
        }
      }
      text.append("r" + std::to_string(head) + "(X,Y) :- ")
          .append(positive)
          .append("d(X), d(Y), d(Z)")
          .append(negative + ";");
      for (int all = 0; all < 27; ++all) {
        if (satisfied[all]) {
          relations[head].emplace(all % 3, all / 3 % 3);
        }
      }
    }
    Prolog prolog;
    prolog.consult(text);
    for (int pair = 0; pair < 9; ++pair) {
      const Term goal =
          prolog.term("r4(" + std::to_string(pair % 3) + "," + std::to_string(pair / 3) + ")");
      ASSERT_EQ(Solver(prolog.terms, {{}, &prolog.rules}).holds(goal),
                relations[4].contains({pair % 3, pair / 3}))
          << "seed " << seed << ": " << text;
    }
  }
}

}  // namespace
}  // namespace doxa::bdi
