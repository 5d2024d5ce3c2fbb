// What a run of the real Java cannot show of the library: its states, its choices and its refusals.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/java/machine.hpp"

namespace doxa::java {
namespace {

/// Each piece of code is the body of a method that gives an Object, and may assign to `kept`.
class Pieces {
 public:
  explicit Pieces(const std::vector<std::string>& bodies)
      : program_({.libraries = {&standard_library()}, .entry_source = source_of(bodies)},
                 sources_) {}

  struct Outcomes {
    /// A free choice counts as a uniform one.
    std::map<std::string, double> probabilities;
    std::set<std::vector<Word>> states;
    int runs = 0;
    bool has_free_choice = false;
  };

  Outcomes explore(std::size_t index) const {
    Machine machine(program_);
    machine.call(program_.entry(fmt::format("run{}", index)));
    Outcomes outcomes;
    follow(machine, 1, outcomes);
    return outcomes;
  }

 private:
  static std::string source_of(const std::vector<std::string>& bodies) {
    std::string source = R"(
        import java.util.*;
        import java.util.concurrent.*;
        class Entry {
          enum Side { A, B, C }
          record Move(Side side, int steps) {}
          static Object kept;
    )";
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      source += fmt::format(R"(
          static Object piece{0}() {{ {1} }}
          static String run{0}() {{ return String.valueOf(piece{0}()); }})",
                            index, bodies[index]);
    }
    return source + "}";
  }

  /// It goes through a snapshot at each choice, so that what is only weakly held is lost.
  static void follow(Machine& machine, double probability, Outcomes& outcomes) {
    const Halt halt = machine.run();
    const std::string text = halt.kind == Halt::Kind::Returned ? machine.utf8(halt.result.as_ref())
                             : halt.kind == Halt::Kind::Unsupported ? "unsupported: " + halt.message
                                                                    : halt.message;
    std::vector<Word> words;
    if (halt.kind == Halt::Kind::Returned || halt.kind == Halt::Kind::Choice) {
      machine.snapshot(words);
    }
    if (halt.kind != Halt::Kind::Choice) {
      outcomes.probabilities[text] += probability;
      outcomes.states.insert(words);
      ++outcomes.runs;
      return;
    }
    outcomes.has_free_choice = outcomes.has_free_choice || halt.weights.empty();
    const double total = std::accumulate(halt.weights.begin(), halt.weights.end(), 0.0);
    for (std::uint32_t option = 0; option < halt.options; ++option) {
      Machine branch = machine;
      branch.restore(words);
      branch.choose(option);
      const double share = halt.weights.empty() ? 1.0 / halt.options : halt.weights[option] / total;
      follow(branch, probability * share, outcomes);
    }
  }

  Sources sources_;
  Program program_;
};

using Texts = std::set<std::string>;

Pieces::Outcomes outcomes_of(const std::string& body) {
  return Pieces({body}).explore(0);
}

Texts texts_of(const Pieces::Outcomes& outcomes) {
  Texts texts;
  for (const auto& [text, probability] : outcomes.probabilities) {
    texts.insert(text);
  }
  return texts;
}

/// `make` declares `c`. The first two histories end alike, and the third otherwise.
void expect_same_state(const std::string& make, const std::vector<std::string>& histories) {
  std::vector<std::string> bodies;
  bodies.reserve(histories.size());
  for (const std::string& history : histories) {
    bodies.push_back(fmt::format("{}; {} kept = c; return 0;", make, history));
  }
  const Pieces pieces(bodies);
  const Pieces::Outcomes first = pieces.explore(0);
  EXPECT_EQ(texts_of(first), Texts{"0"}) << make;
  EXPECT_TRUE(first.states == pieces.explore(1).states) << make << ": " << histories[1];
  EXPECT_FALSE(first.states == pieces.explore(2).states) << make << ": " << histories[2];
}

void expect_distribution(const std::string& body, const std::map<std::string, double>& expected) {
  Pieces::Outcomes outcomes = outcomes_of(body);
  EXPECT_FALSE(outcomes.has_free_choice) << body;
  for (const auto& [text, probability] : expected) {
    EXPECT_NEAR(outcomes.probabilities[text], probability, 1e-12) << body << " giving " << text;
  }
  EXPECT_EQ(texts_of(outcomes).size(), expected.size()) << body;
}

TEST(JavaLibraryStates, CollectionsForgetTheirHistory) {
  for (const char* type :
       {"ArrayList", "LinkedList", "Vector", "ArrayDeque", "PriorityQueue", "LinkedHashSet",
        "TreeSet", "CopyOnWriteArrayList", "ConcurrentLinkedQueue"}) {
    expect_same_state(fmt::format("Collection<Integer> c = new {}<>()", type),
                      {"c.add(1); c.add(2);",
                       "c.add(9); c.clear(); for (int i = 0; i < 40; i++) c.add(i);"
                       "c.removeIf(i -> i > 20); for (int i = 3; i <= 20; i++) c.remove(i);"
                       "c.remove(0); for (int i : c) {}",
                       "c.add(1); c.add(3);"});
  }
}

TEST(JavaLibraryStates, MapsForgetTheirHistory) {
  for (const char* type :
       {"HashMap", "LinkedHashMap", "TreeMap", "Hashtable", "ConcurrentHashMap"}) {
    expect_same_state(fmt::format("Map<Integer, Integer> c = new {}<>()", type),
                      {"c.put(1, 1); c.put(2, 2);",
                       "for (int i = 0; i < 6; i++) c.put(i, 0); c.values().toString();"
                       "c.remove(3); c.keySet().removeIf(i -> i == 0 || i > 2);"
                       "c.replaceAll((k, v) -> k);",
                       "c.put(1, 1); c.put(2, 3);"});
  }
}

TEST(JavaLibraryStates, OrderOfInsertionCountsOnlyWhereItShows) {
  expect_same_state("Set<Integer> c = new TreeSet<>()",
                    {"for (int i = 0; i < 9; i++) c.add(i);",
                     "for (int i = 8; i >= 0; i--) c.add(i);", "c.add(0);"});
  expect_same_state("Set<Integer> c = new HashSet<>()",
                    {"c.add(0); c.add(16); c.add(1);", "c.add(1); c.add(0); c.add(16);",
                     "c.add(16); c.add(0); c.add(1);"});
  expect_same_state("Set<Object> c = new HashSet<>(); Side.values()",
                    {"c.add(Side.A); c.add(Side.C);", "c.add(Side.C); c.add(Side.A);",
                     "c.add(Side.A); c.add(Side.B);"});
}

TEST(JavaLibraryStates, AnEmptiedSetIsNewUnlessItHasGrown) {
  expect_same_state("Set<Integer> c = new HashSet<>()",
                    {"", "c.add(1); c.remove(1); c.add(2); c.clear();",
                     "for (int i = 0; i < 13; i++) c.add(i); c.clear();"});
}

TEST(JavaLibraryStates, BuildersForgetTheirHistory) {
  expect_same_state("StringBuilder c = new StringBuilder()",
                    {R"(c.append("ab");)", R"(c.append("xab and much more").setLength(3);
                                              c.deleteCharAt(0);)",
                     R"(c.append("ba");)"});
}

TEST(JavaLibraryStates, AnIteratorStillFailsFastAfterASnapshot) {
  EXPECT_EQ(texts_of(outcomes_of(R"(
      List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
      Iterator<Integer> items = list.iterator();
      if (new Random().nextBoolean()) { list.add(4); list.iterator(); }
      new Random().nextBoolean();
      return items.next();)")),
            (Texts{"1", "java.util.ConcurrentModificationException"}));
}

TEST(JavaLibraryChoices, UnseededNumbersHaveTheirProbabilities) {
  const double third = 1.0 / 3;
  expect_distribution("return new Random().nextInt(3);",
                      {{"0", third}, {"1", third}, {"2", third}});
  expect_distribution("return new Random().nextBoolean();", {{"false", 0.5}, {"true", 0.5}});
  expect_distribution("return ThreadLocalRandom.current().nextInt(-1, 1);",
                      {{"-1", 0.5}, {"0", 0.5}});
  expect_distribution("return new Random().nextLong(5, 7);", {{"5", 0.5}, {"6", 0.5}});
  expect_distribution("return new Random().nextDouble(2, 6) < 3;",
                      {{"false", 0.75}, {"true", 0.25}});
  expect_distribution("Random r = new Random(); r.setSeed(42); return r.nextInt(10);", {{"0", 1}});
}

TEST(JavaLibraryChoices, MathWorksOnLazyNumbers) {
  expect_distribution("return Math.floor(Math.random() * 2.5 - 1);",
                      {{"-1.0", 0.4}, {"0.0", 0.4}, {"1.0", 0.2}});
  expect_distribution("return Math.ceil(Math.random() * 2 + 0.5);",
                      {{"1.0", 0.25}, {"2.0", 0.5}, {"3.0", 0.25}});
  expect_distribution("return Math.round(Math.random() * 2 - 1);",
                      {{"-1", 0.25}, {"0", 0.5}, {"1", 0.25}});
  expect_distribution("return Math.abs(Math.random() - 0.5) < 0.1;",
                      {{"false", 0.8}, {"true", 0.2}});
  expect_distribution("return (int) Math.max(1, Math.min(2, Math.random() * 4));",
                      {{"1", 0.5}, {"2", 0.5}});
}

TEST(JavaLibraryChoices, AShuffleIsUniform) {
  std::map<std::string, double> orders;
  for (const char* order :
       {"[1, 2, 3]", "[1, 3, 2]", "[2, 1, 3]", "[2, 3, 1]", "[3, 1, 2]", "[3, 2, 1]"}) {
    orders[order] = 1.0 / 6;
  }
  expect_distribution("List<Integer> l = Arrays.asList(1, 2, 3); Collections.shuffle(l); return l;",
                      orders);
}

TEST(JavaLibraryOrders, KeysThatHashByIdentityComeInEveryOrder) {
  for (const std::string set :
       {"new HashSet<>(List.of(Side.A, Side.B, Side.C))",
        "new HashSet<>(List.of(new Move(Side.A, 1), List.of(Side.B), \"text\"))",
        "new Hashtable<>(Map.of(Side.A, 1, Side.B, 1, Side.C, 1)).keySet()",
        "new ConcurrentHashMap<>(Map.of(Side.A, 1, Side.B, 1, Side.C, 1)).keySet()",
        "Set.of(1, 2, 3)", "Map.of(1, 4, 2, 5, 3, 6).values()"}) {
    const Pieces::Outcomes outcomes = outcomes_of("Collection<?> c = " + set + R"(;
        String first = c.toString();
        return first.equals(new ArrayList<>(c).toString()) ? first : "disagree";)");
    EXPECT_TRUE(outcomes.has_free_choice) << set;
    EXPECT_EQ(texts_of(outcomes).size(), 6) << set;
    EXPECT_FALSE(texts_of(outcomes).contains("disagree")) << set;
  }
}

TEST(JavaLibraryOrders, AnOrderIsChosenOnlyAsFarAsItIsSeen) {
  EXPECT_EQ(outcomes_of("return Set.of(1, 2, 3, 4, 5).iterator().next();").runs, 5);
  const Pieces::Outcomes unseen = outcomes_of(R"(
      Set<Side> sides = new HashSet<>(Set.of(Side.A, Side.B, Side.C));
      sides.removeAll(List.of(Side.B));
      Map<Integer, Integer> map = new HashMap<>(Map.of(3, 1, 2, 1, 1, 1));
      return sides.equals(Set.of(Side.A, Side.C)) + " " + new TreeSet<>(sides) + map;)");
  EXPECT_EQ(texts_of(unseen), Texts{"true [A, C]{1=1, 2=1, 3=1}"});
  EXPECT_EQ(unseen.runs, 1);
}

TEST(JavaLibraryOrders, AnOpenOrderShowsInTheBucketsOfACopy) {
  EXPECT_EQ(texts_of(outcomes_of("return new HashSet<>(Set.of(0, 16, 1));")),
            (Texts{"[0, 16, 1]", "[16, 0, 1]"}));
}

TEST(JavaLibraryOrders, AnIteratorThatRemovesVisitsEachKeyOnce) {
  EXPECT_EQ(
      texts_of(outcomes_of(R"(
      Set<Side> sides = new HashSet<>(List.of(Side.values()));
      StringBuilder seen = new StringBuilder();
      sides.removeIf(side -> seen.append(side) != null && side == Side.B);
      return seen + " " + sides;)")),
      (Texts{"ABC [A, C]", "ACB [A, C]", "BAC [A, C]", "BCA [C, A]", "CAB [C, A]", "CBA [C, A]"}));
}

TEST(JavaLibraryRefusals, WhatCannotBeExactIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"return new Object().hashCode();", "identity hash code"},
      {"return List.of(Side.A).hashCode();", "identity hash code"},
      {"return new HashSet<>().add(new Object() { int known; public int hashCode() {"
       "  return known != 0 ? known : (known = Side.A.hashCode()); } });",
       "remembers an identity hash code"},
      {"return System.nanoTime();", "clock"},
      {"System.exit(0); return 0;", "System.exit"},
      {"return new Random().nextInt();", "more than 4096 values"},
      {"return new Random().nextInt(5000);", "more than 4096 values"},
      {"return new Random(1).nextGaussian();", "nextGaussian"},
      {"return new Date().toString().length();", "<time>"},
      {R"(return System.getProperty("user.dir").isEmpty();)", "<user.dir>"},
      {R"(return System.getProperty("java.home");)", "system property"},
      {R"(return String.format(new Locale("pt", "BR"), "%f", 1.5);)", "locale pt_BR"},
      {R"(return new java.text.DecimalFormat("0.0E0");)", "number format"},
      {"return 2e23;", "version of Java"},
      {R"(return "\u00e9".toUpperCase();)", "beyond ASCII"},
      {R"(return "a".matches("(?x)A");)", "regular expression"},
      {R"(return "\u00e9".split("\\b");)", "regular expression"},
      {R"(return "a".matches("(a*)*");)", "regular expression"},
      {R"(return "a".matches("[a");)", "regular expression"},
      {R"(return String.format("%d", 1.5);)", "format"},
      {R"(return String.format("%g", 1.5);)", "format"},
      {"Set<Integer> s = new HashSet<>(); for (int i = 0; i < 20; i++) s.add(i * 64); return s;",
       "collided"},
      {"Deque<Integer> d = new ArrayDeque<>(List.of(1, 2)); for (int i : d) d.add(i); return d;",
       "while it is traversed"},
      {"List<Integer> l = new ArrayList<>(Collections.nCopies(32, 1)); l.sort((a, b) -> 1);"
       "return l;",
       "contradicts itself"},
      {"TreeMap<Integer, Integer> m = new TreeMap<>(); for (int i = 0; i < 3; i++) m.put(i, i);"
       "var entry = new ArrayList<>(m.entrySet()).get(1); m.remove(1); return entry.getKey();",
       "overwritten"},
      {"Set<Integer> s = new TreeSet<>((a, b) -> a.equals(b) ? 0 : 1); s.add(1); s.add(2);"
       "return s.contains(1);",
       "consistent order"},
      {"Set<int[]> s = new TreeSet<>(Comparator.comparingInt(a -> a[0])); int[] key = {1};"
       "s.add(key); s.add(new int[] {2}); key[0] = 3; return s.remove(key);",
       "consistent order"},
      {"List<Integer> l = new ArrayList<>(List.of(1, 2));"
       "return l.stream().map(i -> i).anyMatch(i -> l.remove(i) && l.add(i));",
       "while it is traversed"},
  };
  std::vector<std::string> bodies;
  bodies.reserve(cases.size());
  for (const auto& [body, name] : cases) {
    bodies.push_back(body);
  }
  const Pieces pieces(bodies);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    for (const std::string& text : texts_of(pieces.explore(index))) {
      EXPECT_TRUE(text.starts_with("unsupported: ")) << bodies[index] << " gives " << text;
      EXPECT_NE(text.find(cases[index].second), std::string::npos) << text;
    }
  }
}

}  // namespace
}  // namespace doxa::java
