#include "doxa/logic/english.hpp"

#include <gtest/gtest.h>

#include "doxa/base/random.hpp"
#include "doxa/logic/printer.hpp"
#include "logic/toy_vocabulary.hpp"
#include "support/lasso.hpp"
#include "support/random_scale.hpp"

namespace doxa {
namespace {

Formula sentence_formula(const std::string& text) {
  const Source source("sentence", text);
  ToyVocabulary vocabulary;
  Diagnostics diagnostics;
  return parse_requirement(source.at(0, text.size()), vocabulary, diagnostics).formula;
}

TEST(English, SentencesMeanTheseFormulas) {
  const std::pair<const char*, const char*> cases[] = {
      {"Always a or not b.", "AG (a | !b)"},
      {"NEVER   a and b", "AG !(a & b)"},
      {"a never holds", "AG !a"},
      {"It is always the case that a implies b is false", "AG (a -> !b)"},
      {"In all possible executions, eventually a holds", "A F a"},
      {"in some executions, eventually (a or b) and c", "EF ((a | b) & c)"},
      {"a until b", "A ((a U b))"},
      {"a unless b", "A (a W b)"},
      {"a before b", "A (a R !b)"},
      {"Whenever a, eventually b", "A G (a -> F b)"},
      {"whenever a then b", "AG (a -> b)"},
      {"whenever a, b within 2 steps", "A G (a -> b | X (b | X b))"},
      {"within 1 step, a", "A (a | X a)"},
      {"after a, never b", "A (!a W (a & G !b))"},
      {"infinitely often a", "A G F a"},
      {"whenever a, agent a0 knows that a1 does not know b", "AG (a -> K(a0, !K(a1, b)))"},
      {"eventually everyone in team knows a", "A F GK(team, a)"},
      {"team can ensure that a until b", "<team>(a U b)"},
      {"What is the maximum probability that eventually a within 5000 steps?",
       "Pmax=? [F<=5000 a]"},
      {"what is the probability that never a", "P=? [G !a]"},
      {"what is the least expected cost until a", "Rmin=? [F a]"},
      {"With probability at least 0.95, a until b", "P>=0.95 [a U b]"},
      {"the pump shall always satisfy a & !b", "AG (a & !b)"},
      {"Whenever a the pump shall eventually satisfy b", "A G (a -> F b)"}};
  for (const auto& [sentence, formula] : cases) {
    EXPECT_EQ(to_string(sentence_formula(sentence)), to_string(sentence_formula(formula)))
        << sentence;
  }
}

TEST(English, WhatIsNotInTheGrammarGetsTheNearestForms) {
  const std::pair<const char*, const char*> cases[] = {
      {"whenever a, evenutally b", "'whenever P, eventually Q'"},
      {"what is the largest probability that eventually a",
       "'what is the maximum probability that"},
      {"always a because b", "'always P'"},
      {"a within 3 minutes", "expected 'steps'"},
      {"a within 301 steps", "at most 300 steps"},
      {"with probability at least 2, eventually a", "a number from 0 to 1"},
      {"the pump shall with probability > 0.9 satisfy c", "cannot have a probability"},
      {"AG (a &", "expected a formula after '&'"}};
  for (const auto& [sentence, message] : cases) {
    try {
      ADD_FAILURE() << sentence << " was read as " << to_string(sentence_formula(sentence));
    } catch (const InputError& error) {
      EXPECT_NE(render(error.diagnostic()).find(message), std::string::npos)
          << render(error.diagnostic());
    }
  }
}

/// A run whose last state repeats: a is the mode, b the condition and the stop, c the response.
struct FretishRun {
  std::vector<unsigned> labels;
  static constexpr int horizon = 30;  ///< Stands for no end; far beyond the last change.

  bool has(char atom, int at) const {
    return ((labels[std::min<std::size_t>(at, labels.size() - 1)] >> (atom - 'a')) & 1U) != 0;
  }
  /// The first position from `from` to `to` where the atom has this value, or else `to` + 1.
  int first(char atom, bool value, int from, int to = horizon) const {
    while (from <= to && has(atom, from) != value) {
      ++from;
    }
    return from;
  }

  std::vector<std::pair<int, int>> intervals(const std::string& scope) const {
    const bool inside = scope != "only in a, " && scope != "when not in a, ";
    std::vector<std::pair<int, int>> found;
    for (int start = first('a', inside, 0); start <= horizon;
         start = first('a', inside, found.back().second + 1)) {
      found.emplace_back(start, first('a', !inside, start) - 1);
    }
    if (scope == "only before a, ") {
      return {{first('a', true, 0), horizon}};
    }
    if (scope == "only after a, ") {
      return {{0, found.empty() ? horizon : found[0].second}};
    }
    if (scope == "before a, ") {
      return {{0, first('a', true, 0) - 1}};
    }
    if (scope == "after a, ") {
      return {{found.empty() ? horizon + 1 : found[0].second + 1, horizon}};
    }
    return scope.empty() ? decltype(found){{0, horizon}} : found;
  }

  bool meets(const std::string& timing, int from, int to) const {
    const int yes = first('c', true, from, to);
    const int no = first('c', false, from, to);
    const int stop = first('b', true, from, to);
    const std::pair<const char*, bool> meanings[] = {
        {"immediately", yes == from},
        {"at the next timepoint", from == to || has('c', from + 1)},
        {"finally", to == horizon || has('c', to)},
        {"always", no > to},
        {"never", yes > to},
        {"eventually", yes <= to},
        {"until b", no >= stop},
        {"before b", stop > to || yes < stop},
        {"within 2 ticks", yes <= from + 2 || to < from + 2},
        {"for 2 ticks", no > std::min(from + 2, to)},
        {"after 1 tick", yes == std::min(from + 2, to + 1)}};
    return std::ranges::find_if(meanings, [&](auto& each) { return each.first == timing; })->second;
  }

  /// What an "only" scope asks: the timing is not met, or the interval ends before that is known.
  bool breaks(const std::string& timing, int from, int to) const {
    const int yes = first('c', true, from, to);
    const int stop = first('b', true, from, to);
    const std::pair<const char*, bool> exceptions[] = {{"at the next timepoint", from == to},
                                                       {"finally", to == horizon},
                                                       {"until b", stop > to},
                                                       {"before b", yes > to},
                                                       {"within 2 ticks", yes > to},
                                                       {"for 2 ticks", to < from + 2},
                                                       {"after 1 tick", to < from + 2}};
    const auto applies = [&](auto& each) { return each.first == timing && each.second; };
    return !meets(timing, from, to) || std::ranges::any_of(exceptions, applies);
  }

  bool satisfies(const std::string& scope, const std::string& condition,
                 const std::string& timing) const {
    for (const auto& [start, end] : intervals(scope)) {
      for (int at = start; at <= std::min(end, horizon / 2); ++at) {
        const bool triggers =
            condition.empty()
                ? at == start
                : has('b', at) && (condition == "whenever b, " || at == start || !has('b', at - 1));
        if (triggers &&
            !(scope.starts_with("only") ? breaks(timing, at, end) : meets(timing, at, end))) {
          return false;
        }
      }
    }
    return true;
  }

  bool evaluate(const Formula& formula) const {
    const std::function<bool(const Formula&, std::size_t)> value = [&](const Formula& part,
                                                                       std::size_t at) {
      const auto inner = [&](const Formula& operand) { return value(operand, at); };
      switch (part.op()) {
        case Op::Atom:
          return has(part.label()[0], static_cast<int>(at));
        case Op::Not:
          return !inner(part.operand());
        case Op::Implies:
          return !inner(part.operand(0)) || inner(part.operand(1));
        case Op::Or:
        case Op::False:
          return std::ranges::any_of(part.operands(), inner);
        default:
          return std::ranges::all_of(part.operands(), inner);
      }
    };
    const Formula path = formula.op() == Op::AG    ? unary(Op::Globally, formula.operand())
                         : formula.op() == Op::All ? formula.operand()
                                                   : formula;
    return evaluate_on_lasso(path, labels.size(), labels.size() - 1, value).value();
  }
};

TEST(English, FretishAgreesWithItsMeaningOverIntervals) {
  Random random(1);
  for (const std::string scope : {"", "in a mode ", "when not in a, ", "before a, ", "after a, ",
                                  "only in a, ", "only before a, ", "only after a, "}) {
    for (const std::string condition : {"", "upon b, ", "whenever b, "}) {
      for (const std::string timing :
           {"immediately", "at the next timepoint", "finally", "always", "never", "eventually",
            "until b", "before b", "within 2 ticks", "for 2 ticks", "after 1 tick"}) {
        std::string sentence = scope;
        sentence.append(condition).append("the pump shall ").append(timing).append(" satisfy c");
        const Formula formula = sentence_formula(sentence);
        for (std::uint64_t round = 0; round < 50 * random_scale(); ++round) {
          FretishRun run;
          for (std::size_t length = 1 + random.below(8); length > 0; --length) {
            run.labels.push_back(static_cast<unsigned>(random.below(8)));
          }
          ASSERT_EQ(run.evaluate(formula), run.satisfies(scope, condition, timing)) << sentence;
        }
      }
    }
  }
}

TEST(English, FretishHasSeveralSpellings) {
  const std::pair<const char*, const char*> alike[] = {
      {"only after a mode shall the pump eventually satisfy c",
       "only after a, the pump shall satisfy c"},
      {"in mode a the pump shall, for 2 seconds, satisfy c", "while a, pump shall for 2 ticks c"},
      {"except during a the pump shall satisfy c", "unless in a the pump shall satisfy c"},
      {"when a | b is false the pump shall satisfy c", "upon !(a | b) the pump shall satisfy c"},
      {"when a or b is false the pump shall satisfy c", "upon a | !b the pump shall satisfy c"},
      {"unless a is false the pump shall satisfy c", "upon a the pump shall satisfy c"},
      {"when a and if b the pump shall satisfy c", "upon a & b the pump shall satisfy c"},
      {"when a or when b, where c the pump shall satisfy c", "upon (a | b) & c pump shall c"},
      {"whenever a, upon b the pump shall satisfy c", "upon a & b the pump shall satisfy c"},
      {"whenever a whenever b the pump shall satisfy c", "whenever a & b the pump shall satisfy c"},
      {"if a the pump shall always satisfy if b then c", "upon a the pump shall always (b) => c"},
      {"the pump shall satisfy a xor b", "the pump shall satisfy !((a) <=> b)"}};
  for (const auto& [sentence, plainer] : alike) {
    EXPECT_EQ(to_string(sentence_formula(sentence)), to_string(sentence_formula(plainer)));
  }
  for (const char* refused :
       {"only when not in a the pump shall satisfy c",
        "the pump shall with probability > 0.9 satisfy c", "or when a the pump shall satisfy c"}) {
    EXPECT_THROW(sentence_formula(refused), InputError) << refused;
  }
}

}  // namespace
}  // namespace doxa
