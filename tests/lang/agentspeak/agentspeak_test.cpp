// The expected behaviour is that of Jason's manual, its pages on annotations, performatives and
// concurrency, and the documentation of its internal actions.

#include <gtest/gtest.h>

#include <algorithm>

#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {
namespace {

using doxa::testing::ScratchFolder;

/// A project whose agents are called a, b, c and so on.
class Project {
 public:
  explicit Project(const std::vector<std::string>& programs, const std::string& environment = {}) {
    std::string text = "MAS test { ";
    if (!environment.empty()) {
      folder.write("world.env", environment);
      text += "environment: world.env ";
    }
    text += "agents: ";
    char name = 'a';
    for (const std::string& program : programs) {
      folder.write(name + std::string(".asl"), program);
      text += name++ + std::string("; ");
    }
    path = folder.write("test.mas2j", text + "}");
  }

  Checked check(const std::vector<std::string>& claims, const Flags& flags = {}) {
    std::string psl;
    int key = 0;
    for (const std::string& claim : claims) {
      psl += std::to_string(++key) + ": " + claim + "\n";
    }
    return doxa::testing::check_file(
        path, {.flags = flags, .property_files = {folder.write("claims.psl", psl)}});
  }

  /// What one run prints, without the agents' names, and with a bar between lines.
  std::string printed() const {
    Sources sources;
    Diagnostics diagnostics;
    const std::vector<Language> all = languages();
    const auto models = std::ranges::find(all, "agentspeak", &Language::name)
                            ->load({sources.read(path), sources, diagnostics});
    if (models.empty()) {
      return render(diagnostics.all().back());
    }
    const std::unique_ptr<Stepper> stepper = models.front()->space().stepper();
    Random random(1);
    State state = stepper->sample_initial(random).value();
    State next = state;
    std::vector<Hazard> hazards;
    std::string joined;
    for (int step = 0;
         step < 500 && stepper->sample_step(state.data(), random, next.data(), hazards); ++step) {
      for (const std::string& line : stepper->describe_step(state.data(), next.data()).output) {
        joined += (joined.empty() ? "" : "|") + line.substr(line.find(' ') + 1);
      }
      state = next;
    }
    return hazards.empty() ? joined : hazards.front().message;
  }

  ScratchFolder folder;
  std::string path;
};

struct Printing {
  std::string program;
  std::string expected;
  std::string other_program = {};
};

void expect_printed(const std::vector<Printing>& cases) {
  for (const Printing& each : cases) {
    EXPECT_EQ(Project({"!g. " + each.program, each.other_program}).printed(), each.expected)
        << each.program;
  }
}

TEST(AgentSpeak, KeepsBeliefs) {
  expect_printed({
      {"p(1). p(2). +!g <- +p(3); +>p(4); .findall(X, p(X), L); .print(L).", "[3,1,2,4]"},
      {"p(1). p(2). +!g <- -p(X); -q; .print(X, .count(p(_))).", "11"},
      {"p(1). +!g <- -+p(2); .findall(X, p(X), L); .print(L).", "[2]"},
      {"p(1). +!g <- -+p(2). -p(X) <- .print(lost, X).", "lost1"},
      {"~p. +!g : ~p & not p <- .print(yes).", "yes"},
      {"p[a(1), b]. +!g : p[a(X), source(S)] & not p[c] <- .print(X, S).", "1self"},
      {"p[a, b]. +!g : p[a|T] <- .print(T).", "[b,source(self)]"},
      {"p[source(x)]. +!g <- +p; -p; ?p[source(S)]; .print(S).", "x"},
      {"+!g <- +p; +p; .print(after). +p <- .print(1); .print(2).", "1|2|after"},
      {"+!g <- ++p; .print(after). +p <- .print(1); .print(2).", "after|1|2"},
      {"p(1). +p(X) <- .print(initial, X). +!g.", "initial1"},
      {"p(1). p(2)[source(x)]. +!g <- .abolish(p(_)); .print(.count(p(_))).", "0"},
      {"e(a,b). e(b,c). r(X,Y) :- e(X,Y) | e(X,Z) & r(Z,Y). +!g <- .setof(Y, r(a,Y), L); "
       ".print(L).",
       "[b,c]"},
      {"p(1) :- true. p(2). +!g <- .findall(X, p(X), L); .print(L).", "[1,2]"},
      {"b. +!g <- +{a :- b}; ?a; .print(yes).", "yes"},
  });
}

TEST(AgentSpeak, PursuesGoals) {
  expect_printed({
      {"+!g : false <- .print(1). +!g <- .print(2). +!g <- .print(3).", "2"},
      {"+!g <- !h(X); .print(X). +!h(Y) <- Y = 2 + 3.", "5"},
      {"+!g <- !!h; .print(1). +!h <- .print(2); .print(3).", "1|2|3"},
      {"p(7). +!g <- ?p(X); ?q(Y); .print(X, Y). +?q(8).", "78"},
      {"+!g <- ?p; .print(no). -!g[error(E)] <- .print(E).", "test_goal_failed"},
      {"+!g <- !h. -!g[error(E)] <- .print(E).", "no_relevant"},
      {"+!g <- !h. +!h : p. -!h[error(E)] <- .print(E).", "no_applicable"},
      {"+!g <- 1 > 2. -!g[error(E), code_line(L)] <- .print(E, L).", "constraint_failed1"},
      {"+!g <- !h(X); .print(X). +!h(_) <- !i; .print(no). +!i <- .fail. -!h(saved).", "saved"},
      {"+!g <- !h. +!h <- .fail. -!h <- .fail. -!g <- .print(outer).", "outer"},
      {"+!g <- .print(1); .fail; .print(2).", "1"},
      {"!h. +!g <- .print(1); .print(2); .print(3). +!h <- .print(x); .print(y).", "1|2|x|3|y"},
      {"!h. @l[atomic] +!g <- .print(1); !i; .print(3). +!i <- .print(2). +!h <- .print(x).",
       "1|2|3|x"},
      {"+!g <- G = h(1); !G; A = .print(2); A. +!h(X) <- .print(X).", "1|2"},
      {"+!g <- X = 2; if (X < 2) { .print(a) } elif (X == 2) { Y = b } else { Y = c }; .print(Y).",
       "b"},
      {"+!g <- for (.member(X, [1,2])) { Y = X * 2; .print(Y) } X = free; .print(X).", "2|4|free"},
      {"n(0). +!g <- while (n(X) & X < 3) { .print(X); -+n(X + 1); }; .print(end).", "0|1|2|end"},
      {"+!g <- (X = 1; .print(a)) |&| Y = 2; .print(X, Y).", "a|12"},
      {"+!g <- .wait(never) ||| .print(a); .print(b).", "a|b"},
      {"+!g <- .wait(never) |&| .fail. -!g <- .print(failed).", "failed"},
      {"select__option(_,_,P,_) :- P = {@L +!_ : _ <- _} & L = two. "
       "+!g <- .print(1). @two +!g <- .print(2).",
       "2"},
  });
}

TEST(AgentSpeak, ControlsIntentions) {
  const std::string waiter = "+!h <- !i; .print(h). +!i <- .wait(go); .print(i). ";
  const std::string start = waiter + "+!g <- !!h; .wait(.intend(i)); true; ";
  expect_printed({
      {start + "+go.", "i|h"},
      {start + ".succeed_goal(i).", "h"},
      {start + ".fail_goal(i). -!h <- .print(failed).", "failed"},
      {start + ".drop_intention(h); +go; .print(end).", "end"},
      {start + ".drop_desire(i); +go; not .desire(h); .print(end).", "end"},
      {start + ".drop_all_desires; +go; .print(end).", "end"},
      {start + ".suspend(h); +go; true; true; .print(g); .resume(h).", "g|i|h"},
      {"@l[atomic] +!g <- !!h; .desire(h); not .intend(h); .drop_event(h); .print(g). "
       "+!h <- .print(h).",
       "g"},
      {"+!g <- .drop_intention; .print(no).", ""},
      {"+!g <- !!h; .wait({+p(X)}); .print(X). +!h <- true; +p(4).", "4"},
      {"+!g <- .wait(p, 10). -!g[error(E)] <- .print(E).", "wait_timeout"},
      {"+!g <- .wait(p, 10, T); .print(T).", "10"},
      {"+!g <- !h[hard_deadline(5)]. +!h <- .wait(p). -!h[error(E)] <- .print(E).",
       "deadline_reached"},
      {"+!g <- .add_plan({@l +!h <- .print(1)}); !h; .remove_plan(l); !h. -!g <- .print(gone).",
       "1|gone"},
      {"+!g <- .intention(_, S, [im(_, {+!G}, _, _)|_], current); .print(S, G).",
       "runningg[source(self)]"},
      {"+!g <- .stopMAS; .print(no).", ""},
      {"+!g. +jag_sleeping <- .print(idle).", "idle"},
  });
}

TEST(AgentSpeak, Communicates) {
  expect_printed({
      {"+!g <- .send(b, tell, [p(1), p(2)]).", "1a|2a", "+p(X)[source(S)] <- .print(X, S)."},
      {"+!g <- .send(b, tell, p); .send(b, untell, p).", "gone", "-p <- .print(gone)."},
      {"+!g <- .broadcast(achieve, h). +!h <- .print(no).", "a", "+!h[source(S)] <- .print(S)."},
      {"+!g <- .send(b, signal, p).", "0", "+p <- .print(.count(p))."},
      {"+!g <- .send(b, achieve, h). +r <- .send(b, unachieve, h).", "dropped",
       "+!h <- !!w; .send(a, tell, r); .wait(never). +!w <- .wait(not .intend(h)); "
       ".print(dropped)."},
      {"+!g <- .send(b, askOne, p(_), A); .print(A).", "p(1)[source(b)]", "p(1). p(2)."},
      {"+!g <- .send(b, askOne, p(_), A); .print(A).", "false", ""},
      {"+!g <- .send(b, askOne, p(_), p(X)); .print(X).", "5", "+?p(5)."},
      {"+!g <- .send(b, askOne, p(_)). +p(X)[source(b)] <- .print(X).", "1", "p(1)."},
      {"+!g <- .send([b], askAll, p(_), [[p(X), p(Y)]]); .print(X, Y).", "12", "p(1). p(2)."},
      {"+!g <- .send(b, tellHow, {+!h <- .print(h)}); .send(b, tell, p).", "h",
       "+p <- .wait(.relevant_plans({+!h}, [_])); !h."},
      {"+!g <- .send(b, askHow, {+!h}, P); .add_plan(P); !h.", "h", "+!h <- .print(h)."},
      {"+!g <- .send(b, greet, x).", "ax", "+!kqml_received(S, greet, C, _) <- .print(S, C)."},
      {"+!g <- .df_subscribe(s). +provider(A, S) <- .df_search(S, L); .print(A, L).", "b[b]",
       "!r. +!r <- .df_register(s)."},
  });
}

TEST(AgentSpeak, AnswersQueries) {
  const std::pair<std::string, std::string> cases[] = {
      {"X = 2 + 3 * 2 ** 2 - 7 div 2 + 7 mod 4", "14"},
      {"X = math.max(math.abs(-2), math.sum([1,2])) + math.floor(math.pi)", "6"},
      {"[X|[b]] = [a,b]", "a"},
      {"p(1)[a] =.. X", "[p,[1],[a]]"},
      {"X =.. [p,[1],[]]", "p(1)"},
      {"X = .length([a,b]) & .length(\"abc\", 3)", "2"},
      {".concat([a], [b], [c], X)", "[a,b,c]"},
      {".concat(\"a\", b, 1, X)", "\"ab1\""},
      {".nth(X, [a,b,a], a)", "0,2"},
      {".reverse([a,b], X)", "[b,a]"},
      {".delete(a, [a,b,c,a], X) | .delete(0, [a,b], X)", "[b,c],[b]"},
      {".sort([b,\"s\",3,[1],a(1)], X)", "[3,\"s\",[1],b,a(1)]"},
      {".min([3,1,2], X) | .max([3,1,2], X)", "1,3"},
      {".union([b,a], [c,a], X) | .intersection([b,a], [a], X) | .difference([b,a], [a], X)",
       "[a,b,c],[a],[b]"},
      {".prefix(X, [a,b]) | .suffix(X, [a,b])", "[a,b],[a],[],[a,b],[b],[]"},
      {".sublist(X, [a,b])", "[a,b],[a],[b],[]"},
      {".range(X, 1, 5, 2)", "1,3,5"},
      {".substring(\"a\", \"bbacca\", X)", "2,5"},
      {".upper_case(\"a\", X) | .lower_case(\"B\", X) | .term2string(p(1), X)",
       "\"A\",\"b\",\"p(1)\""},
      {".member(X, [a, f(b), 1, \"s\", [c]]) & (.atom(X) | .number(X) | .string(X))", "a,1,\"s\""},
      {".member(X, [a, 1, []]) & (.literal(X) | .list(X) & .empty(X)) & .ground(X)", "a,[]"},
      {".add_annot(p, k, X) | .add_nested_source(p[source(b)], c, X)",
       "p[k],p[source(c)[source(b)]]"},
      {".my_name(X) | .all_names(X)", "a,[a,b]"},
      {".eval(X, 1 < 2) | .count(.member(_, [a,b]), X)", "true,2"},
  };
  for (const auto& [query, expected] : cases) {
    expect_printed({{"+!g <- .findall(X, " + query + ", L); .print(L).", "[" + expected + "]"}});
  }
}

TEST(AgentSpeak, ExploresEveryChoice) {
  Project plans({"!g. +!g <- +one. +!g <- +two."});
  EXPECT_EQ(plans.check({"<> B(a, one)", "[] ~B(a, two)"}).verdicts(), "HH");
  EXPECT_EQ(plans.check({"<> B(a, one)", "[] ~B(a, two)"}, {{"--all-plans", ""}}).verdicts(), "VV");

  Project random({"!g. +!g <- .random(R); +n(math.floor(R * 3)); .random([x, y], V); +V."});
  const Checked drawn = random.check({"[] ~B(a, n(0))", "[] ~B(a, n(2))", "[] ~B(a, n(3))",
                                      "<> B(a, x)", "<> (B(a, x) || B(a, y))"});
  EXPECT_EQ(drawn.verdicts(), "VVHVH");
  EXPECT_TRUE(drawn.mentions("only 5 values"));

  Project timers({"!g. !h. +!g <- .wait(1); +one. +!h <- .wait(1000); +two."});
  EXPECT_EQ(timers.check({"[] (B(a, two) -> B(a, one))", "<> (B(a, one) & B(a, two))"}).verdicts(),
            "VH");
}

TEST(AgentSpeak, ShowsPropertiesWhatLastsOneCycle) {
  Project project(
      {"!g. +!g <- .send(b, tell, p); .send(b, achieve, h).", "+p <- .abolish(p). +!h <- wave."});
  EXPECT_EQ(project
                .check({"<> B(b, p[source(a)])", "<> I(b, h)", "<> G(b, h)", "<> ItD(b, wave)",
                        "<> D(b, wave)", "<> ItD(a, send(b, 3, h))", "<> [] ~B(b, p)"})
                .verdicts(),
            "HHHHHHH");
}

TEST(AgentSpeak, LoopsInFinitelyManyStates) {
  Project project({"n(0). !g. +!g : n(X) <- -+n((X + 1) mod 3); !g."});
  EXPECT_EQ(project.check({"[] <> B(a, n(2))"}).verdicts(), "H");
}

TEST(AgentSpeak, ActsInAnEnvironment) {
  const Project project({"!g. +!g <- look(X); .print(X); open; .wait(not shut); push. "
                         "-!g[error(E)] <- .print(E). +shut[source(percept)] <- .print(shut)."},
                        "facts shut; percept shut if shut; action look(7); action open do -shut; "
                        "action push do fail;");
  EXPECT_EQ(project.printed(), "7|shut|action_failed");
}

TEST(AgentSpeak, ReadsProjects) {
  Project project({"{ include(\"b.asl\") }", "+!g(N) : p(M) <- +sum(N + M)."});
  project.path = project.folder.write(
      "many.mas2j",
      "MAS many { infrastructure: Local agents: w a.asl [beliefs=\"p(1)\", goals=\"g(2)\"] #2; }");
  EXPECT_EQ(project.check({"<> (B(w1, sum(3)) & B(w2, sum(3)))"}).verdicts(), "H");
}

TEST(AgentSpeak, NamesWhatItCannotRun) {
  const std::pair<std::string, std::string> programs[] = {
      {"+!g <- my.action(1).", "Java internal action my.action/1"},
      {"+!g <- .create_agent(x, y).", ".create_agent/2"},
      {"+!g <- !n::h.", "namespaces"},
      {"+!g <: p <- true.", "goal conditions"},
      {"{ begin ebdg(g) }", "directive begin"},
      {"{ include(\"a.asl\") }", "include itself"},
      {"+!g <- a b.", "a.asl:1:10"},
      {"p(" + std::string(2000, '['), "nested more than"},
  };
  for (const auto& [program, message] : programs) {
    const Checked checked = Project({program}).check({"T"});
    EXPECT_TRUE(!checked.loaded() && checked.mentions(message)) << checked.messages();
  }
  const std::pair<std::string, std::string> projects[] = {
      {"environment: my.World(1) agents: a;", "Java environment my.World"},
      {"agents: a agentClass my.Agent;", "Java class my.Agent"},
      {"agents: a [events=requeue];", "events=requeue"},
      {"agents: z;", "z.asl"},
  };
  for (const auto& [text, message] : projects) {
    Project project({""});
    project.path = project.folder.write("bad.mas2j", "MAS bad { " + text + " }");
    EXPECT_TRUE(project.check({"T"}).mentions(message)) << text;
  }
}

TEST(AgentSpeak, AgreesWithGwendolenOnTheTokenRing) {
  const std::vector<std::string> claims = {
      "[] ~((B(a, busy) & B(b, busy)) || (B(b, busy) & B(c, busy)))",
      "<> (B(a, logged) & B(b, logged) & B(c, logged))",
      "[] (B(b, logged) -> B(a, logged))",
      "[] ~B(c, busy)",
      "~B(c, busy) U B(b, busy)",
  };
  const auto asl = [](const std::string& next) {
    return " <- +busy; -busy; .send(" + next + ", tell, token); +logged.";
  };
  const auto deeds = [](const std::string& next) {
    return "+busy, -busy, .send(" + next + ", :tell, token), +logged";
  };
  const auto relay = [&](const std::string& next) {
    return AgentText{"", "+.received(:tell, token) : {True} <- " + deeds(next) + ";"};
  };
  Project project({"!g. +!g" + asl("b"), "+token" + asl("c"), "+token" + asl("a")});
  EXPECT_EQ(project.check(claims).verdicts(), "HHVVH");
  EXPECT_EQ(Scenario(gwen({doing(deeds("b")), relay("c"), relay("a")})).check(claims).verdicts(),
            "HHVVH");

  project.folder.write("first.gwen", gwen({doing(deeds("b"))}));
  project.path = project.folder.write(
      "mixed.ail",
      "mas.agent.1.file = first.gwen\nmas.agent.2.file = b.asl\nmas.agent.3.file = c.asl\n");
  EXPECT_EQ(project.check(claims).verdicts(), "HHVVH");
}

TEST(AgentSpeak, ChecksTheExample) {
  EXPECT_EQ(doxa::testing::check_file("examples/bdi/printer.mas2j",
                                      {.property_files = {"examples/bdi/printer.psl"}})
                .verdicts(),
            "HHV");
}

}  // namespace
}  // namespace doxa::bdi::testing
