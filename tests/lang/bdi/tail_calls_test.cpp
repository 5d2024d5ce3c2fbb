// Loops of tail calls have finitely many states, and behave step by step as with whole stacks.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "doxa/base/vectors.hpp"
#include "lang/bdi/team.hpp"
#include "support/random_scale.hpp"
#include "support/random_text.hpp"

namespace doxa::bdi::testing {
namespace {

/// The beliefs and goals of a program, and the values of some atoms,
/// with the states that show the same taken together.
class Watched {
 public:
  using States = std::set<State>;
  struct Next {
    std::map<std::string, States> by_sight;
    bool is_complete = true;

    std::vector<std::string> sights() const {
      return transformed(by_sight, [](const auto& each) { return each.first; });
    }
  };

  Watched(const std::string& name, const std::string& text, const Settings& settings)
      : file_(doxa::testing::request_for(name, text, settings)) {
    if (!file_.ok()) {
      throw std::runtime_error(render(file_.diagnostics().back()));
    }
    narrator_ = subject().model->space().narrator();
    stepper_ = &narrator_->stepper();
  }

  bool is_folded(const State& state) {
    return narrator_->save(state.data()).find("$folded") != std::string::npos;
  }

  /// With no states, the initial ones.
  Next after(const States& states) {
    Next next;
    StepList steps(stepper_->width());
    if (states.empty()) {
      stepper_->initial_states(steps);
    }
    for (const State& state : states) {
      stepper_->expand(state.data(), steps);
    }
    next.is_complete = steps.is_complete();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      std::vector<Fact> facts = narrator_->describe(steps[i]);
      sort_unique(facts);
      std::string sight;
      for (const Fact& fact : facts) {
        sight += fact.group + ' ' + fact.name + ", ";
      }
      for (const Property& atom : subject().properties) {
        sight += evaluate(atom.formula, steps[i], *stepper_) == Truth::True ? atom.text + ' ' : "";
      }
      next.by_sight[sight].emplace(steps[i], steps[i] + stepper_->width());
    }
    return next;
  }

 private:
  const Subject& subject() const { return file_.subjects().front(); }

  LoadedFile file_;
  std::unique_ptr<Narrator> narrator_;
  Stepper* stepper_ = nullptr;
};

/// How many programs came to each.
struct Lockstep {
  std::size_t folded = 0;
  std::size_t cut_off = 0;
};

/// On some random walks the two must show the same, up to where the folded one is cut off.
void expect_same_sights(Watched whole, Watched folded, Random& random, Lockstep& counts) {
  bool has_folded = false;
  bool is_cut_off = false;
  std::size_t effort = 0;
  for (bool had_choice = true; std::exchange(had_choice, false) && effort < 500;) {
    Watched::States in_whole;
    Watched::States in_folded;
    std::string history;
    for (int step = 0; step < 250 && in_whole.size() < 30; ++step) {
      effort += 1 + in_whole.size();
      const Watched::Next expected = whole.after(in_whole);
      const Watched::Next given = folded.after(in_folded);
      if (!given.is_complete) {
        is_cut_off = is_cut_off || expected.is_complete;
        break;
      }
      ASSERT_TRUE(expected.is_complete) << "a doubt is lost after\n" << history;
      ASSERT_EQ(given.sights(), expected.sights()) << history;
      if (expected.by_sight.empty()) {
        break;
      }
      had_choice = had_choice || expected.by_sight.size() > 1;
      const std::string sight = expected.sights()[random.below(expected.by_sight.size())];
      in_whole = expected.by_sight.at(sight);
      in_folded = given.by_sight.at(sight);
      history += sight + '\n';
      has_folded = has_folded || (step % 16 == 0 && folded.is_folded(*in_folded.begin()));
    }
  }
  counts.folded += has_folded ? 1 : 0;
  counts.cut_off += is_cut_off ? 1 : 0;
}

/// The plans count their turns in n, so that most mishaps come once the stack has been folded.
Forms agentspeak_ring_forms(char symbol) {
  switch (symbol) {
    case 'g':
      return {{"a", "b", "c", "a", "b", "c", "d(0)", "d(1)"}};
    case 'v':
      return {{"a", "b", "c", "d(0)", "d(_)"}};
    case 'r':
      return {{"e", "f"}};
    case 'i':
      return {{"?n(I); -+n((I + 1) mod 12)"}};
    case 'w':
      return {{"if (n(7))", "if (n(9))", "if (n(11))", "if (n(K) & K > 6 & math.random < 0.5)"}};
    case 'k':
      return {{"if (math.random < 0.5)", "if (n(L) & L mod 3 == 0)", "if (n(L) & L > 4)"}};
    case 'x':
      return {{"?q", "+q", ".drop_desire(@v)", ".drop_intention(@v)",
               ".suspend(@v); +q; .resume(@v)", "if (.intend(@v)) { +q }", ".wait(1)",
               "if (.desire(J) & J \\== w) { -+r(J) }", "(+q |&| -q)", "(+q ||| -q)",
               ".send(self, unachieve, d(_))", ".add_plan({-!@g <- +caught})",
               ".send(self, tellHow, {-!@g <- +caught})", "!@g", "!@r(J); -+r(J)"}};
    case 'y':
      return {{".fail", ".fail", ".fail", "!missing", "!z; +q", ".fail_goal(@v)",
               ".succeed_goal(@v)", "if (.intend(d(J))) { -+r(J) }", "@x", "@x"}};
    case 't':
      return {{"!@g", "!@g", "!@g", "@k { !@g } else { !@g }", "@k { !@g } else { !@g }",
               "@k { !@g } else { !@g }", "@u"}};
    case 'u':
      return {{"-+t(0)", "!@r(_)", "?u", "(+q |&| -q); !@g"}};
    case 'T':
      return {{"@t", "@w { @y }; @t", "@w { @y }; @t", "@w { @y } else { @t }"}};
    case 'V':
      return {{"!@r(R)", "@w { R = 1 } else { !@r(R) }", "@w { @y }; !@r(R)",
               "@w { R = 0; !@g } else { !@r(R) }"}};
    case 'l':
      return {{"", "", "", "", "", "", "", "", "", "", "", "%"}};
    case 'h':
      return {{"-+r(@g)", "-+r(@g)", "!@g", "!@g", "+caught; .fail", "@i; @k { .fail }"}};
    case 'H':
      return {{"", "-!a <- @h. -!b <- @h. -!c <- @h.", "-!@v <- @h.", "-!@v <- @h.", "-!@v <- @h.",
               "-!d(J) <- -+r(J).", "-!@r(R) <- R = 2.", "-t(_) <- +q.", "-!top <- +rescued."}};
    case 'o':
      return {{".fail_goal(@v)", ".fail_goal(@v)", ".succeed_goal(@v)", "@x",
               "if (.intend(J) & J \\== w) { -+r(J) }"}};
    case 'W':
      return {{"", "", "!w. +!w <- .wait(n(9)); @o; +woken.",
               "!w. +!w <- .wait(n(10)); @o; +woken.",
               "!w. +!w <- if (s) { -s } else { +s }; !w."}};
    case 'S':
      return {{"!a.", "!top. +!top <- !a; +done.", "!top. +!top <- !a; +done.",
               "!top. +!top <- !e(R); -+r(R); +done.", "!top. +!top <: n(11) <- !a; +done."}};
    default:
      return {
          {"n(0). @S @W\n@l+!a <- @i; @T.\n@l+!b <- @i; @T.\n@l+!c : not n(8) <- @i; @T.\n"
           "+!d(_) <- @i; @T.\n+!e(R) <- @i; @V.\n+!f(R) <- @i; @V.\n+t(_) <- @i; @T.\n"
           "+?u <- !@g.\n+!z <- @k { .fail }; !@g; +q.\n@H @H\n"}};
  }
}

TEST(TailCalls, AgentSpeakShowsWhatItWouldWithWholeStacks) {
  const Settings settings{.formulas = {"I(a, a)", "I(a, d(1))"}};
  Lockstep counts;
  const auto programs = static_cast<std::uint64_t>(40 * random_scale());
  for (std::uint64_t seed = 0; seed < programs && !HasFailure(); ++seed) {
    Random random(seed);
    std::string text = random_text("@F", agentspeak_ring_forms, random);
    for (std::size_t at = 0; (at = text.find('%')) != std::string::npos;) {
      text.replace(at, 1, fmt::format("@l{}[atomic] ", at));
    }
    SCOPED_TRACE(text);
    // A program that has .done anywhere is not even thinned.
    expect_same_sights({"a.asl", text + "+!never <- .done.", settings}, {"a.asl", text, settings},
                       random, counts);
  }
  EXPECT_GT(counts.folded, programs / 4);
  EXPECT_LT(counts.cut_off, programs / 5);
}

Forms gwendolen_ring_forms(char symbol) {
  switch (symbol) {
    case 'g':
      return {{"a", "b", "c", "d(0)", "d(1)", "d(_)"}};
    case 'C':
      return {{"B p", "~B p", "B q", "G c [perform]"}};
    case 'D':
      return {{"+p", "-p", "+p", "-p", "+q", "-q", "*q, -q", "*p", "+!h [achieve]", "act",
               "+.lock, +q, -.lock"}};
    case 'T':
      return {{"+!@g [perform]", "+!@g [perform]", "+!@g [perform]", "+!@g [perform]",
               "+!@g [perform]", "+!@g [perform]", "+!@g [perform], act", "+!d(Y) [perform], +r(Y)",
               "-!@g [perform], +!@g [perform]"}};
    case 'W':
      return {{"+q, -q, +q, -q, +q, +p, +q, +woken", "*q, +woken", "*~q, *q, *~q, -!@g [perform]",
               "+q, -p, +q, -p, +q, -p, +q, -p, +q, -!@g [perform], +woken", "+!@g [perform]",
               "+q, +p, +!w [perform]"}};
    default:
      return {
          {"GWENDOLEN\n:name: a\n:Initial Beliefs:\n:Initial Goals:\ntop [perform]\nw [perform]\n"
           ":Plans:\n+!top [perform] : {True} <- +!a [perform], +done;\n"
           "+!w [perform] : {True} <- @W;\n+!h [achieve] : {True} <- +h;\n"
           "+!a [perform] : {@C} <- @D, @T;\n+!a [perform] : {True} <- @D, @T;\n"
           "+!b [perform] : {True} <- @D, @T;\n+!c [perform] : {@C} <- @T;\n"
           "-!c [perform] : {True} <- @T;\n+!d(X) [perform] : {True} <- @D, @T;\n"}};
  }
}

TEST(TailCalls, GwendolenShowsWhatItWouldWithWholeStacks) {
  const Settings settings{
      .formulas = {"ItD(a, act)", "I(a, a)", "I(a, b)", "I(a, c)", "I(a, d(0))", "I(a, d(1))"}};
  Settings whole = settings;
  whole.flags["--whole-stacks"] = "";
  Lockstep counts;
  const auto programs = static_cast<std::uint64_t>(40 * random_scale());
  for (std::uint64_t seed = 0; seed < programs && !HasFailure(); ++seed) {
    Random random(seed);
    const std::string text = random_text("@F", gwendolen_ring_forms, random);
    SCOPED_TRACE(text);
    expect_same_sights({"a.gwen", text, whole}, {"a.gwen", text, settings}, random, counts);
  }
  EXPECT_GT(counts.folded, programs / 10);
}

const std::string tick = "?n(X); -+n((X + 1) mod 3)";

TEST(TailCalls, RingsOfGoalsHaveFewStates) {
  const std::string coin = "if (math.random < 0.5)";
  const std::string toss = tick + "; " + coin;
  for (const std::string& ring : std::vector<std::string>{
           "+!a <- !b. +!b <- " + tick + "; !a.",
           "+!a <- !b. +!b <- !c. +!c <- !d. +!d <- " + tick + "; !a.",
           "+!a <- !b(0). +!b(N) <- " + tick + "; !c((N + 1) mod 4). +!c(N) <- !b(N).",
           "+!a <- " + toss + " { !b } else { !c }. +!b <- !c. +!c <- !a.",
           "+!a <- !b(R); +got(R). +!b(R) <- " + tick + "; !c(R). +!c(R) <- !b(R).",
           "+!a <- !b(_). +!b(R) <- R = 1; " + tick + "; !a.",
           "+!a <- -+t. +t <- " + tick + "; ?u. +?u <- !a.",
           "+!a <- (+p |&| -p); !b. +!b <- " + tick + "; !a.",
           "+!a <- !b. +!b <- " + tick + "; !a. -!a <- .send(self, tell, p). -!b <- +p.",
           "+!a <- !b. +!b <- " + toss + " { .fail }; !a. -!a <- !a.",
           "+!a <- !b. +!b <- " + toss + " { ?p }; !a. -!b <- ?n(_); !a. -!a <- !b.",
           "+!a <- !b. +!b <- " + tick + "; !a. +p <- .fail_goal(b); .succeed_goal(a)."}) {
    const Checked checked = Team({"n(0). !a. " + ring}).check({"G F B(a, n(2))"});
    EXPECT_EQ(checked.verdicts(), "H") << ring << checked.messages();
    EXPECT_LT(std::stoul("0" + checked.states()), 1000U) << ring;
  }
}

TEST(TailCalls, ALoopOfAnyLengthReturnsFailsAndIsEnded) {
  const std::string loop =
      "!top. +!top <- !a; +done. +!a <- !b. +!b <- if (math.random < 0.5) { !a } else { ";
  for (const char* end : {"+p }.", ".fail }. -!a <- +p.", "+p; .succeed_goal(b) }.",
                          "+p; .wait(q) }. !w. +!w <- .wait(p); .fail_goal(b). -!a."}) {
    const Checked checked =
        Team({loop + end})
            .check({"AG EF B(a, done)", "G (B(a, done) -> B(a, p) & !I(a, a) & !I(a, b))",
                    "F B(a, done)"});
    EXPECT_EQ(checked.verdicts(), "HHV") << end << checked.messages();
  }
}

void expect_cut_off(const std::string& program, const std::string& words) {
  const Team team({program});
  const Checked folded = team.check({"G !B(a, n(99))"});
  EXPECT_EQ(folded.verdicts(), "U") << program;
  EXPECT_TRUE(folded.mentions(words)) << program << folded.messages();
  const Checked whole = team.check({"G !B(a, n(99))"}, {{"--whole-stacks", ""}});
  EXPECT_EQ(whole.verdicts(), "H") << program << whole.messages();
}

TEST(TailCalls, WhatNeedsTheWholeStackIsUnknownWithoutIt) {
  const std::string ring =
      "n(0). !a. +!a : n(X) & X < 4 <- -+n(X + 1); !b(X mod 2). +!b(_) <- !a. ";
  const std::pair<const char*, const char*> cases[] = {
      {"+!a <- .fail. -!a : not p <- +p; .fail. -!b(_) : not q <- +q; .fail.",
       "fails in one failure plan after another"},
      {"+!a <- !c. +!c <- !d. +!d <- !e. +!e <- +p; .wait(q). +p <- .fail_goal(c).",
       "ends a goal in the middle of a loop"},
      {"+!a : not p <- +p; !c; +q. +!a <- .send(self, unachieve, b(_)); .wait(q). +!c <- !a.",
       "looks for the latest of several goals"},
      {"+!a <- .send(self, tellHow, \"+p <- .done.\"); .wait(q).",
       "learns a plan that looks into its intentions"}};
  for (const auto& [more, words] : cases) {
    expect_cut_off(ring + more, words);
  }
  expect_cut_off(
      "n(0). !top. +!top <- !a. +!a <- .fail. -!a : not p <- +p; !b. +!b : n(X) & X < 4 <- -+n(X + "
      "1); !c. "
      "+!c <- !b.",
      "fails back into an earlier failure plan");
}

TEST(TailCalls, WhatNeedsTheWholeStackOfGwendolenIsUnknownWithoutIt) {
  const std::string count =
      "+!go [perform] : {B n(X), X < 20} <- -n(X), +n((X + 1)), +!go [perform];";
  expect_cut_off(gwen({{"go [perform]",
                        count + "+!go [perform] : {True} <- +!end [perform];"
                                "+!end [perform] : {True} <- -!end [perform], +!end [perform];",
                        "n(0)"}}),
                 "leaves a loop of perform goals");
  expect_cut_off(gwen({{"go [perform]\nother [perform]",
                        count + "+!go [perform] : {True} <- *p, +!go [perform];"
                                "+!other [perform] : {~B n(20)} <- +!other [perform];"
                                "+!other [perform] : {True} <- *p, +!other [perform];",
                        "n(0)"}}),
                 "ranks its waiting intentions");
}

TEST(TailCalls, AProgramThatCountsItsGoalsKeepsThem) {
  expect_printed(
      {{"n(0). +!g : n(X) & X < 4 <- -+n(X + 1); !h. +!h <- !g. "
        "+!g <- .count(.intend(h), N); .print(N).",
        "4"}});
}

TEST(TailCalls, GwendolenLoopsThatNeverReturnHaveFewStates) {
  for (const AgentText& agent :
       {doing("+p, -p, +!go [perform]"),
        doing("+p, +!b(1) [perform]", "+!b(_) [perform] : {True} <- -p, +!go [perform];"),
        doing("*~p, +p, +!go [perform]", "+p : {True} <- -p;"),
        doing("+!b(X) [perform]",
              "+!b(X) [perform] : {True} <- +p, -p, +!b(Y) [perform], f(X, Y);")}) {
    const Checked checked = Scenario(gwen({agent})).check({"[] <> B(a, p)", "<> [] I(a, go)"});
    EXPECT_EQ(checked.verdicts(), "HH") << agent.plans << checked.messages();
  }
}

TEST(TailCalls, AGwendolenLoopThatEndsReturnsFrameByFrame) {
  const AgentText counter{"top [perform]",
                          "+!top [perform] : {True} <- +!go [perform], +done;"
                          "+!go [perform] : {B n(X), X < 20} <- -n(X), +n((X + 1)), +!go [perform];"
                          "+!go [perform] : {True} <- +end;",
                          "n(0)"};
  EXPECT_EQ(Scenario(gwen({counter})).check({"<> B(a, done)"}).verdicts(), "H");
}

}  // namespace
}  // namespace doxa::bdi::testing
