// Options, goal patterns and computed names. What is printed is what Jason 3.3.2 prints.

#include "lang/jason_files/files.hpp"

namespace doxa::bdi::testing {
namespace {

TEST(JasonOptions, NewFocusLetsThePlanGoOn) {
  EXPECT_EQ(printed(R"(b(1). !g.
      +!g <- +p; .print(after); -b(X); if (.ground(X)) { .print(bound) } else { .print(free) }.
      +p <- .print(p1); .print(p2); .print(p3).)",
                    "[intBels=newFocus]"),
            "after|p1|p2|p3|free");
}

TEST(JasonOptions, RequeuedEventsComeAgainAndTakeCycles) {
  const std::string option = "[events=requeue]";
  EXPECT_EQ(printed("!g. +!g <- ++p; .print(a); .print(b); +q; .print(c); .print(d); .print(e). "
                    "+p : q <- .print(late).",
                    option),
            "a|b|late|c|d|e");
  EXPECT_EQ(printed("n(0). p. +p : n(N) & N < 2 <- .print(N); -+n(N+1); .fail. +p <- .print(done).",
                    option),
            "0|1|done");
  EXPECT_EQ(printed(R"(x. y. z. !g. !h. +!g <- .print(g1); !k; .print(g2). +!k <- .print(k).
      +!h <- .print(1); .print(2); .print(3); .print(4); .print(5); .print(6); .print(7).)",
                    option),
            "g1|1|2|3|4|5|k|6|g2|7");
}

TEST(JasonOptions, BelongToOneAgentOfAFile) {
  const Files files("agents: a [events=requeue]; b a; c;",
                    {{"a.asl", "+p : q <- +late."},
                     {"c.asl", "!g. +!g <- .send([a, b], tell, p); .send([a, b], tell, q)."}});
  EXPECT_EQ(files.check({"AF B(a, late)", "AF B(b, late)"}, {{"--fair", ""}}).truths(), "HV");
}

TEST(JasonOptions, WithoutTailCallsEachFrameStays) {
  const std::string program =
      "!m. +!m <- !g(2). +!g(0) <- .fail. +!g(N) <- !g(N-1). -!g(N) <- .print(N); .fail. "
      "-!m <- .print(m).";
  EXPECT_EQ(printed(program, "[tro=false]"), "0|1|2|m");
  EXPECT_EQ(printed(program), "0|m");
  const Files loop("agents: a [tro=false];", {{"a.asl", "!g. +!g <- +p; -p; !g."}});
  EXPECT_EQ(loop.check({"AG AF B(a, p)"}).truths(), "H");
}

TEST(JasonOptions, VerboseTestsEveryPlan) {
  const std::string program = "!g. +!g <- .print(first). +!g : .print(tested).";
  EXPECT_EQ(printed(program, "[verbose=2]"), "tested|first");
  EXPECT_EQ(printed(program, "[verbose=1, qcache=cycle, events=retrieve]"), "first");
}

TEST(JasonOptions, UnderAControlAMessageTakesLonger) {
  const std::string program =
      "!g. +!g <- .send(self, achieve, p); .print(1); .print(2); .print(3). +!p <- .print(p).";
  Files files("executionControl: jason.control.ExecutionControl agents: a;", {{"a.asl", program}});
  EXPECT_EQ(files.printed(), "1|2|p|3");
  EXPECT_EQ(printed(program), "1|p|2|3");
  EXPECT_TRUE(has(files.messages(), "note: agents interleave freely here"));
}

TEST(GoalPatterns, AreJasons) {
  const std::string caller = "w. !m. +!m <- !g; .print(done). -!m[error(E)] <- .print(E). ";
  const std::pair<std::string, const char*> cases[] = {
      {caller + "{begin dg(g)} +!g <- .print(try). {end}", "try|test_goal_failed"},
      {"!m. +!m <- !g(1); !g(1); .print(done). "
       "{begin dg(g(X))} +!g(Y) <- .print(try, Y); +g(Y); .print(after). {end}",
       "try1|done"},
      {caller + "{begin bdg(g)} +!g <- .print(once). {end}", "once|done"},
      {R"(!m. +!m <- !g(7); .print(done); .count(p__f(_, _), N); .print(N).
          {begin ebdg(g(X))}
          +!g(X) <- .print(one).
          +!g(X) : X > 1 <- .findall(p(I, G), p__f(I, G), L); .print(L).
          +!g(X) <- .print(three); ++g(X); .wait(50).
          {end})",
       "one|[p(2,g(7)),p(1,g(7))]|three|done|0"},
      {caller + "{begin bc(g, ebdg(g))} +!g <- .print(a). +!g <- .print(b); ++g; .wait(50). {end}",
       "a|b|done"},
      {caller + "{begin smc(g, f)} +!g <- .print(go); ++f; .wait(50); .print(late). {end}",
       "go|go|late|done"},
      {caller + "{begin rc(g, w)} +!g <- .print(go); --w; .wait(50); .print(late). {end}",
       "go|done"},
      {caller + "{begin omc(g, f, w)} +!g <- .print(go); ++f; .wait(50); .print(late). {end}",
       "go"},
      {"!m. +!m <- ?g; .print(has); --g; .wait(100); ?g; .print(again). "
       "{begin mg(g)} +!g <- .print(restore); ++g. {end}",
       "has|restore|again"},
      {R"~(!m. +!m <- ++e(1); ++e(0); ++e(2). { sga("+e(X)", "X > 0", g(X)) }
           +!g(X) <- .print(X); .wait(100 * X); .print(end, X).)~",
       "1|2|end1|end2"}};
  for (const auto& [program, expected] : cases) {
    EXPECT_EQ(printed(program), expected) << program;
  }
}

TEST(GoalPatterns, SayWhatIsWrong) {
  EXPECT_TRUE(has(messages("{begin smc(g)} {end}"), "expected smc(GOAL, FAILURE)"));
  EXPECT_TRUE(has(messages("{begin bc(g, h)} {end}"), "h is no goal pattern"));
  EXPECT_TRUE(has(messages("{dg(g)}"), "this pattern needs plans"));
  EXPECT_TRUE(has(messages("{begin dg(g)} +!g."), "this block has no { end }"));
  EXPECT_TRUE(has(messages("{begin dg(g)} p. {end}"), "Jason leaves out the beliefs"));
}

TEST(ComputedNames, CreateAgentsAndIncludeFiles) {
  const std::string program = R"(!g.
      +!g <- .concat("w", ".asl", F);
             for (.range(I, 1, 12)) {
               .concat("w", I, N); .create_agent(N, F, []); .send(N, tell, p)
             };
             .send(w12, askOne, me(_), me(R)); .print(R);
             .create_agent(Kid, F); .string(Kid); .print(Kid);
             .create_agent(a, "w.asl"); .send(a_1, askOne, me(_), me(Q)); .print(Q);
             .include(F); ?me(X); .print(X).)";
  Files files("agents: a;", {{"a.asl", program}, {"w.asl", "me(N) :- .my_name(N)."}});
  EXPECT_EQ(files.printed(), "w12|kid|a_1|a");
}

TEST(ComputedNames, AreFoundThroughChoicesAndGenerations) {
  const Files files(
      "agents: a;",
      {{"a.asl", R"(!g. +!g <- .random([x, y], N); .create_agent(N, "kid.asl").)"},
       {"kid.asl",
        R"(!g. +!g : .my_name(M) & (M = x | M = y) <- .concat(M, 2, N); +old; .clone(N).)"}});
  const Checked checked =
      files.check({"AF (B(x2, old) | B(y2, old))", "AF B(x2, old)", "AG !(B(x, old) & B(y, old))"});
  EXPECT_EQ(checked.truths(), "HVH") << checked.messages();
}

TEST(ComputedNames, ThatTheTrialMissesLeaveTheVerdictUnknown) {
  const Files files("agents: a;", {{"a.asl", R"(!g.
      +!g : math.random < 0.000001 <- .concat(ra, re, N); .create_agent(N); +made.
      +!g.)"}});
  const Checked checked = files.check({"AG !B(a, made)"});
  EXPECT_EQ(checked.truths(), "U");
  EXPECT_TRUE(has(checked.messages(), "doxa cannot create the agent rare"));
}

TEST(ComputedNames, AMissingFileMattersOnlyIfItsDeedIsReached) {
  for (const std::string deed : {R"(.create_agent(b, "gone.asl"))", R"(.include("gone.asl"))",
                                 R"(F = "gone.asl"; .create_agent(b, F))"}) {
    const auto check = [&](const std::string& start) {
      const std::string plan = " +!g <- " + deed + "; +done.";
      return Files("agents: a;", {{"a.asl", start + plan}}).check({"AG !B(a, done)"});
    };
    EXPECT_EQ(check("").truths(), "H") << deed;
    const Checked reached = check("!g.");
    EXPECT_EQ(reached.truths(), "U") << deed;
    EXPECT_TRUE(has(reached.messages(), "warning: cannot find the file 'gone.asl'"));
  }
}

TEST(ComputedNames, OneNameHasOneProgram) {
  const Files files("agents: a;", {{"a.asl", R"(!g.
      +!g <- .random(["p.asl", "q.asl"], F); .create_agent(kid, F).)"},
                                   {"p.asl", "p."},
                                   {"q.asl", "q."}});
  const Checked checked = files.check({"AG !(B(kid, p) & B(kid, q))"});
  EXPECT_EQ(checked.truths(), "U");
  EXPECT_TRUE(has(checked.messages(), "another agent has, or can have, that name"));
}

TEST(ComputedNames, ACreatedAgentHasItsParentsArchitectureOrItsOwn) {
  doxa::testing::JasonProject project("agents: a agentArchClass Old;");
  const auto seeing = [](const std::string& percept) {
    return "extends AgArch { public Collection<Literal> perceive() { return List.of("
           "Literal.parseLiteral(\"" +
           percept + "\")); } }";
  };
  project.agent("a", R"(!g.
      +!g <- .create_agent(heir, "w.asl"); .create_agent(own, "w.asl", [agentArchClass("New")]).)");
  project.agent("w", "").java("Old", seeing("old")).java("New", seeing("new"));
  project.expect("EF B(heir, old);EF B(own, new);EF B(own, old)", "HHV");
}

TEST(SentVariables, RaiseADoubtOnlyWhereTheirNamesCanClash) {
  const auto verdict = [](const std::string& deeds, const std::string& receiver) {
    return Files("agents: a; b;", {{"a.asl", "!g. +!g <- " + deeds + "."}, {"b.asl", receiver}})
        .check({"AG !B(b, never)"})
        .truths();
  };
  const std::string goal = ".send(b, achieve, h(X, 1))";
  const std::string belief = ".broadcast(tell, p(X))";
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {goal, "+!h(X, _) <- X = 2.", "H"},
      {goal, "+!h(Y, Z) <- .send(a, tell, q(Y, Z)). +!k(X) : h(X, X).", "H"},
      {goal, "+!h(_, _) <- .current_intention(I); .print(I).", "H"},
      {belief, "+p(X). +!p(_) : q(X).", "H"},
      {goal, "+!h(_, X).", "U"},
      {goal, "+!h(Y, _) <- X = 2.", "U"},
      {goal, "+!h(_, _). -!h(_, X).", "U"},
      {goal, "+!G.", "U"},
      {goal, "+!h(_, _). +!k : .intend(h(_, _)).", "U"},
      {goal, "+!h(_, _). +!k : .desire(G).", "U"},
      {goal, "+!h(_, _) <- .current_intention(I); +seen(I).", "U"},
      {goal + "; .send(b, tellHow, \"+!z.\")", "+!h(_, _).", "U"},
      {".send(b, achieve, h(f(X)))", "+!h(_).", "U"},
      {"X = Y; .send(b, achieve, h(X, Y))", "+!h(_, _).", "U"},
      {belief, "+!k : p(_).", "U"},
      {belief + "; .send(b, askOne, p(_))", "", "U"}};
  for (const auto& [deeds, receiver, expected] : cases) {
    EXPECT_EQ(verdict(deeds, receiver), expected) << deeds << " to " << receiver;
  }
}

TEST(InternalActions, PerceiveSeesAChangeSinceTheCycleBegan) {
  const auto check = [](const std::string& deed) {
    return Team({"!g. +!g <- flip; " + deed + "if (not on) { +stale }."},
                "percept on; action flip do +on;")
        .check({"AG !B(a, stale)"})
        .truths();
  };
  EXPECT_EQ(check(""), "V");
  EXPECT_EQ(check(".perceive; "), "H");
}

TEST(InternalActions, TakeJavasRegularExpressions) {
  const std::pair<std::string, std::string> cases[] = {
      {R"~("aébü", "[é-ü]", "<$0>")~", "a<é>b<ü>"},
      {R"~("abab-ab", "(?:ab)+", "x")~", "x-x"},
      {R"~("abcdefghijk", "(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)", "$10$11")~", "ja1k"},
      {R"~("ab", "x*", "-")~", "-a-b-"},
      {"\"" + std::string(600, 'a') + R"~(b", "a+", "")~", "b"},
      {R"~("a", "(", "")~", "throws"},
      {R"~("a", "[b-a]", "")~", "throws"}};
  for (const auto& [arguments, expected] : cases) {
    EXPECT_EQ(
        printed("!g. +!g <- .replace(" + arguments + ", X); .print(X). -!g <- .print(throws)."),
        expected);
  }
}

TEST(InternalActions, TellTheVersionAndTheirOwnKind) {
  EXPECT_EQ(printed("!g. +!g : .internal_action(.print(a)) & not .internal_action(p) "
                    "<- .version(V); .print(V)."),
            "3.3.2");
}

}  // namespace
}  // namespace doxa::bdi::testing
