#include "doxa/logic/automaton.hpp"

#include <gtest/gtest.h>

#include "doxa/logic/normal_form.hpp"
#include "doxa/logic/printer.hpp"
#include "logic/toy_vocabulary.hpp"
#include "support/lasso.hpp"
#include "support/random_formula.hpp"
#include "support/random_scale.hpp"

namespace doxa {
namespace {

struct Lasso {
  std::vector<std::vector<bool>> letters;
  std::size_t loop = 0;

  std::size_t after(std::size_t position) const {
    return position + 1 < letters.size() ? position + 1 : loop;
  }

  /// Straight from the definitions, by walking the run.
  bool satisfies(const Formula& formula, std::size_t at = 0) const {
    const auto holds = [&](const Formula& operand) { return satisfies(operand, at); };
    const auto& parts = formula.operands();
    switch (formula.op()) {
      case Op::Atom:
        return letters[at][formula.atom_id()];
      case Op::Not:
        return !holds(parts[0]);
      case Op::True:
      case Op::And:
        return std::ranges::all_of(parts, holds);
      case Op::False:
      case Op::Or:
        return std::ranges::any_of(parts, holds);
      case Op::Implies:
        return !holds(parts[0]) || holds(parts[1]);
      case Op::Iff:
        return holds(parts[0]) == holds(parts[1]);
      case Op::Next:
        return satisfies(parts[0], after(at));
      default:
        break;
    }
    const bool seeks = formula.op() == Op::Finally || formula.op() == Op::Until;
    for (std::size_t step = 0; step < letters.size(); ++step, at = after(at)) {
      if (holds(parts.back()) == seeks) {
        return seeks;
      }
      if (parts.size() == 2 && holds(parts[0]) != seeks) {
        break;
      }
    }
    return !seeks;
  }

  StateValue values() const {
    return [this](const Formula& formula, std::size_t at) { return satisfies(formula, at); };
  }
};

Lasso random_lasso(Random& random, std::size_t atoms) {
  Lasso lasso;
  lasso.letters.resize(1 + random.below(6));
  lasso.loop = random.below(lasso.letters.size());
  for (auto& letter : lasso.letters) {
    for (std::size_t atom = 0; atom < atoms; ++atom) {
      letter.push_back(random.one_in(2));
    }
  }
  return lasso;
}

/// Emerson and Lei's fixpoint on the product: keep the nodes that can go on to take each mark.
bool accepts(const Automaton& automaton, const Lasso& lasso) {
  struct Arc {
    std::size_t from;
    std::size_t to;
    Automaton::Marks marks;
  };
  const std::size_t length = lasso.letters.size();
  std::vector<Arc> arcs;
  for (std::size_t node = automaton.edges.size() * length; node-- > 0;) {
    const auto holds = [&](const Automaton::Literal& literal) {
      return lasso.satisfies(automaton.propositions[literal.proposition], node % length) ==
             literal.positive;
    };
    for (const Automaton::Edge& edge : automaton.edges[node / length]) {
      if (std::ranges::all_of(edge.guard, holds)) {
        arcs.push_back({node, edge.target * length + lasso.after(node % length), edge.marks});
      }
    }
  }
  std::vector<Automaton::Marks> ahead;
  do {
    ahead.assign(automaton.edges.size() * length, 0);
    for (bool grew = true; grew;) {
      grew = false;
      for (const Arc& arc : arcs) {
        grew |= ((arc.marks | ahead[arc.to]) & ~ahead[arc.from]) != 0;
        ahead[arc.from] |= arc.marks | ahead[arc.to];
      }
    }
  } while (std::erase_if(arcs,
                         [&](const Arc& arc) { return ahead[arc.to] != automaton.all_marks; }) > 0);
  return ahead[0] == automaton.all_marks;
}

Automaton automaton_of(const Formula& formula) {
  Budget budget;
  return translate(formula, budget);
}

/// Random formulas seldom hold GF and FG, which have rules of their own.
Formula with_limits(const Formula& formula, Random& random) {
  std::vector<Formula> operands;
  for (const Formula& operand : formula.operands()) {
    operands.push_back(with_limits(operand, random));
  }
  Formula result = formula.with_operands(operands);
  for (int i = 0; i < 2; ++i) {
    if (random.one_in(3)) {
      result = unary(random.one_in(2) ? Op::Finally : Op::Globally, result);
    }
  }
  return result;
}

TEST(Automaton, AgreesWithTheDefinitionsOnRandomLassos) {
  for (std::uint64_t seed = 0; seed < 3000 * random_scale(); ++seed) {
    Random random(seed);
    RandomFormulas formulas(random, {.atoms = 2 + static_cast<std::uint32_t>(seed % 3)});
    const Formula formula = seed % 2 == 0 ? formulas.ltl(4) : with_limits(formulas.ltl(3), random);
    const Formula normal = negation_normal_form(formula);
    const Automaton automaton = automaton_of(formula);
    for (int i = 0; i < 12; ++i) {
      const Lasso lasso = random_lasso(random, 4);
      const bool expected = lasso.satisfies(formula);
      ASSERT_EQ(accepts(automaton, lasso), expected) << seed << ": " << to_string(formula);
      for (const Formula& form : {formula, normal}) {
        ASSERT_EQ(evaluate_on_lasso(form, lasso.letters.size(), lasso.loop, lasso.values()),
                  expected)
            << seed << ": " << to_string(form);
      }
      const std::size_t cut = random.below(lasso.letters.size() + 1);
      ASSERT_NE(evaluate_on_prefix(formula, cut, lasso.values()), !expected) << seed;
    }
  }
}

TEST(Automaton, StaysSmall) {
  const struct {
    std::string formula;
    std::size_t states;
    std::size_t edges;
    bool has_accept_all;
  } cases[] = {
      {"true", 1, 1, true},
      {"false", 1, 0, false},
      {"G a & F !a", 1, 0, false},
      {"GF a & FG !a", 1, 0, false},
      {"X a | X !a", 1, 1, true},
      {"G a", 1, 1, false},
      {"F a", 2, 3, true},
      {"a U b", 2, 3, true},
      {"GFGF X a", 1, 2, false},
      {"G (a -> F b)", 2, 5, false},
      {"F (a & X b)", 3, 4, true},
      {repeated("F (a# & G b#)", 30, " | "), 31, 61, false},
      {repeated("GF a#", 10, " & "), 1, 11, false},
      {"G (" + repeated("F a#", 40, " & ") + ")", 1, 41, false},
      {repeated("FG a#", 30, " & "), 2, 3, false},
      {repeated("GF a#", 30, " | "), 1, 31, false},
      {"!(" + repeated("GF a#", 20, " & ") + " -> G (b -> F c))", 2, 23, false},
      {repeated("X", 900, " ") + " a", 902, 902, true},
  };
  ToyVocabulary vocabulary;
  for (const auto& [formula, states, edges, has_accept_all] : cases) {
    const Automaton automaton = automaton_of(vocabulary.parse(formula));
    std::size_t edge_count = 0;
    for (const auto& outgoing : automaton.edges) {
      edge_count += outgoing.size();
    }
    EXPECT_EQ(automaton.edges.size(), states) << formula;
    EXPECT_EQ(edge_count, edges) << formula;
    EXPECT_EQ(automaton.accept_all.has_value(), has_accept_all) << formula;
  }
}

TEST(Automaton, CountsThroughMoreConditionsThanItHasMarks) {
  ToyVocabulary vocabulary;
  for (const int count : {63, 64, 65, 70}) {
    const Automaton automaton = automaton_of(vocabulary.parse(repeated("GF p#", count, " & ")));
    for (const int missing : {0, 62, count - 2, count - 1, count}) {
      Lasso lasso{.letters = {2, std::vector<bool>(count)}};
      for (int atom = 0; atom < count; ++atom) {
        lasso.letters[atom % 2][atom] = atom != missing;
      }
      EXPECT_EQ(accepts(automaton, lasso), missing == count) << count << " " << missing;
    }
  }
}

TEST(Automaton, TakesStateFormulasAsPropositions) {
  ToyVocabulary vocabulary;
  const Automaton automaton =
      automaton_of(vocabulary.parse("!(a & EF b) U (X !!c | G (a & EF b))"));
  const std::vector expected = {vocabulary.parse("a & EF b"), vocabulary.parse("c")};
  EXPECT_TRUE(automaton.propositions == expected);
}

TEST(Automaton, StopsWithItsBudget) {
  ToyVocabulary vocabulary;
  Budget budget({.seconds = 0.02});
  EXPECT_THROW(translate(vocabulary.parse(repeated("F a#", 40, " & ")), budget), Stopped);
}

TEST(Lasso, APrefixDecidesWhatItCan) {
  const Lasso run{.letters = {{true, false}, {true, false}, {false, true}}};
  const std::pair<const char*, std::optional<bool>> cases[] = {
      {"F p1", true},          {"G p0", false},          {"p0 U p1", true},
      {"G (p0 | p1)", {}},     {"X X p1", true},         {"X X X p1", {}},
      {"GF p1", {}},           {"F (p0 & p1)", {}},      {"p1 R p0", false},
      {"G p0 -> GF p1", true}, {"G (p0 -> X p0)", false}};
  ToyVocabulary vocabulary;
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(evaluate_on_prefix(vocabulary.parse(text), 3, run.values()), expected) << text;
  }
}

TEST(Lasso, AnUnknownValueMattersOnlyWhereItIsNeeded) {
  const StateValue value = [](const Formula&, std::size_t at) {
    return at == 0 ? std::nullopt : std::optional(true);
  };
  ToyVocabulary vocabulary;
  EXPECT_EQ(evaluate_on_lasso(vocabulary.parse("F p"), 2, 1, value), true);
  EXPECT_EQ(evaluate_on_lasso(vocabulary.parse("G p"), 2, 1, value), std::nullopt);
}

}  // namespace
}  // namespace doxa
