#include <gtest/gtest.h>

#include "doxa/evidence/listed_graph.hpp"
#include "doxa/report/graph/export.hpp"

namespace doxa {
namespace {

/// From 10, a toss gives 11 a quarter of the time and 12 otherwise. In 11 the environment picks 10
/// or 12, and 12 is a stop.
class TossSpace : public StateSpace {
 public:
  std::vector<Word> starts{10};
  bool tosses_for_start = false;  ///< Each start is then as likely as its number is large.

  std::size_t width() const override { return 1; }
  Traits traits() const override { return {}; }
  std::unique_ptr<Stepper> stepper() const override { return std::make_unique<Tosser>(*this); }
  std::unique_ptr<Narrator> narrator() const override { return std::make_unique<Tosser>(*this); }

 private:
  class Tosser : public Stepper, public Narrator {
   public:
    explicit Tosser(const TossSpace& space)
        : Stepper(1), starts_(space.starts), tosses_for_start_(space.tosses_for_start) {}

    void initial_states(StepSink& sink) override {
      if (tosses_for_start_) {
        sink.begin_choice();
      }
      for (const Word start : starts_) {
        *(tosses_for_start_ ? sink.add_outcome(start) : sink.add()) = start;
      }
    }
    void expand(const Word* state, StepSink& sink) override {
      sink.begin_choice();
      if (*state == 10) {
        *sink.add_outcome(1) = 11;
        *sink.add_outcome(2) = 12;
        *sink.add_outcome(1) = 12;
      } else if (*state == 11) {
        *sink.add_outcome() = 10;
        *sink.add_outcome() = 12;
      }
    }
    Truth evaluate(const Word* state, AtomId /*atom*/) override { return truth_of(*state == 12); }
    Stepper& stepper() override { return *this; }
    std::vector<Fact> describe(const Word* state) override {
      std::vector<Fact> facts{{"", "", "n", std::to_string(*state)}};
      if (*state == 12) {
        facts.push_back({"", "belief", R"("a\b" &lt;)"});
      }
      return facts;
    }
    StepStory describe_step(const Word* from, const Word* /*to*/) override {
      return {{{"", *from == 10 ? "tosses" : "says \"go\""}}};
    }
    std::string save(const Word* /*state*/) override { return {}; }
    std::optional<State> load(std::string_view /*text*/) override { return {}; }

   private:
    std::vector<Word> starts_;
    bool tosses_for_start_;
  };
};

template <typename Write>
std::string exported(const TossSpace& space, Write write) {
  Budget budget;
  std::string text;
  write(ListedGraph(space, budget), [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(Export, ToPrism) {
  EXPECT_EQ(exported({}, write_prism_transitions),
            "3 4 5\n0 0 1 0.25\n0 0 2 0.75\n1 0 0 1\n1 1 2 1\n2 0 2 1\n");
  EXPECT_EQ(exported({}, write_prism_states),
            "(state,n,belief_a_b_lt)\n0:(0,10,false)\n1:(1,11,false)\n2:(2,12,true)\n");
  const Formula labelled = unary(Op::EF, Formula::atom(0, "@init"));
  const auto write_labels = [&](const StateGraph& graph, const TextSink& write) {
    write_prism_labels(graph, labelled, write);
  };
  EXPECT_EQ(exported({}, write_labels), "0=\"init\" 1=\"deadlock\" 2=\"init_2\"\n0: 0\n2: 1 2\n");
}

TEST(Export, KeepsTheWeightsOfInitialStates) {
  TossSpace space;
  space.starts = {12, 36};
  space.tosses_for_start = true;
  EXPECT_EQ(exported(space, write_prism_transitions),
            "3 3 4\n0 0 0 1\n1 0 1 1\n2 0 0 0.25\n2 0 1 0.75\n");
  EXPECT_EQ(exported(space, write_prism_states),
            "(state,n,belief_a_b_lt)\n0:(0,12,true)\n1:(1,36,false)\n2:(2,12,true)\n");
  const Formula labelled = Formula::atom(0, "p");
  const auto write_labels = [&](const StateGraph& graph, const TextSink& write) {
    write_prism_labels(graph, labelled, write);
  };
  EXPECT_EQ(exported(space, write_labels),
            "0=\"init\" 1=\"deadlock\" 2=\"p\"\n0: 1 2\n1: 1\n2: 0\n");
  EXPECT_EQ(exported(space, write_aut), "des (2, 2, 3)\n(2, \"init\", 0)\n(2, \"init\", 1)\n");
}

TEST(Export, ToAldebaran) {
  const std::string edges =
      "(0, \"tosses\", 1)\n(0, \"tosses\", 2)\n(1, \"says 'go'\", 0)\n(1, \"says 'go'\", 2)\n";
  TossSpace space;
  EXPECT_EQ(exported(space, write_aut), "des (0, 4, 3)\n" + edges);
  space.starts = {10, 11, 10};
  EXPECT_EQ(exported(space, write_aut),
            "des (3, 6, 4)\n" + edges + "(3, \"init\", 0)\n(3, \"init\", 1)\n");
}

TEST(Export, ToDotKeepsNamesAsText) {
  const std::string dot = exported(
      {}, [](const StateGraph& graph, const TextSink& write) { write_dot(graph, "t", write); });
  for (const char* part :
       {R"(s0 [label="0\nn = 10\l", penwidth=3];)", R"(c0_0 -> s2 [label="0.75", style=dashed];)",
        R"(s1 -> s0 [label="says \"go\""];)", R"(belief: \"a\\b\" &amp;lt;\l", peripheries=2];)"}) {
    EXPECT_NE(dot.find(part), std::string::npos) << part << '\n' << dot;
  }
}

TEST(Export, StopsAtTheStateLimit) {
  Budget budget({.states = 2});
  EXPECT_THROW(ListedGraph(TossSpace(), budget), Stopped);
}

}  // namespace
}  // namespace doxa
