// Each expected value is what MCAPL's interpreter prints, with "fault" where it throws.

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "lang/bdi/goal_programs.hpp"

namespace doxa::bdi::testing::goal_text {
namespace {

struct Quirk {
  std::string name;
  std::string program;
  std::string printed;
};

std::string printed_by_run(const std::string& program) {
  Team team({program});
  const std::unique_ptr<Model> model = team.load();
  const auto narrator = model->space().narrator();
  Random random(1);
  State state = narrator->stepper().sample_initial(random).value();
  std::vector<std::string> lines;
  std::vector<Hazard> hazards;
  State next = state;
  for (int step = 0;
       step < 100 && narrator->stepper().sample_step(state.data(), random, next.data(), hazards);
       ++step) {
    append_all(lines, narrator->describe_step(state.data(), next.data()).output);
    state = next;
  }
  if (contains(hazards, Hazard::Kind::Fault, &Hazard::kind)) {
    lines.emplace_back("fault");
  }
  return joined(lines, " ");
}

void expect_quirks(const std::vector<Quirk>& cases) {
  for (const Quirk& quirk : cases) {
    EXPECT_EQ(printed_by_run(quirk.program), quirk.printed) << quirk.name;
  }
}

const std::string take =
    init("beliefs { n(1). n(2). } actionspec { take(X)@int { pre { n(X) } post { not(n(X)) } } }");

TEST(GoalLikeMcapl, ChoosesRulesAndSolutions) {
  expect_quirks({
      {"forall in a linear order runs one solution",
       numbers + once("forall bel(n(X)) do print(X)."), "1"},
      {"if in linearall runs every solution", numbers + each("if bel(n(X)) then print(X)."), "1 2"},
      {"equal solutions all run", numbers + each("if bel(n(_)) then print(x)."), "x x"},
      {"a later literal sees what earlier solutions did",
       numbers + each("if bel(n(X), not(done)) then print(X) + insert(done)."), "1"},
      {"an earlier literal does not",
       numbers + each("if bel(n(X)) then print(X) + delete(n(_)) + insert(n(3))."), "1 2"},
      {"the same goes for the body of a Prolog rule",
       init("knowledge { d(X) :- n(X), not(done). n(1). n(2). }") +
           each("if bel(d(X)) then print(X) + insert(done)."),
       "1"},
      {"and for the second side of a disjunction",
       numbers + each("if bel(n(X) ; m(X)) then print(X) + insert(m(7))."), "1 2"},
      {"a failed precondition tries the next solution",
       take + once("if bel(member(X, [3, 2, 1])) then take(X) + print(X)."), "2"},
      {"a failed precondition in a forall rule skips one solution",
       take + each("forall bel(member(X, [3, 2, 1])) do take(X) + print(X)."), "2 1"},
      {"a later one that fails ends the pass",
       take + once("if true then print(x) + take(3) + print(y). if true then print(z)."), "x"},
      {"only the first specification counts",
       init("actionspec { go@int { pre { no } post { true } } go@int { pre { true } post { true } "
            "} }") +
           once("if true then go + print(x). if true then print(y)."),
       "y"},
      {"an action that init does not specify",
       "main module { program { if true then print(x) + go. } actionspec { go { pre { true } post "
       "{ true } } } }",
       "x fault"},
      {"a postcondition is applied as it is written",
       init("actionspec { go@int { pre { true } post { p, not(p), q } } }") +
           each("if true then go. if bel(p) then print(p). if bel(q) then print(q)."),
       "q"},
      {"it deletes no pattern",
       init("beliefs { n(1). } actionspec { go@int { pre { true } post { not(n(_)) } } }") +
           each("if true then go. if bel(n(X)) then print(X)."),
       "1"},
      {"a precondition tries its negations last",
       init("beliefs { n(1). m(2). } actionspec { go(X)@int { pre { n(_), not(m(Y)), n(Y) } post { "
            "true } } }") +
           once("if true then go(1) + print(x)."),
       "x"},
      {"a delete binds", numbers + once("if true then delete(n(X)) + print(X)."), "1"},
  });
}

TEST(GoalLikeMcapl, Lists) {
  expect_quirks({
      {"an element is a list", numbers + once("listall L <- bel(n(X)) do print(L)."), "[[1],[2]]"},
      {"repeats stay", numbers + once("listall L <- bel(n(X) ; n(X)) do print(L)."),
       "[[1],[2],[1],[2]]"},
      {"the values are in the order of a hash table",
       numbers + once("listall L <- bel(n(X), n(A), X is A + 1) do print(L)."), "[[1,2]]"},
      {"an inherited variable is left out",
       numbers + each("if bel(n(X)) then { listall L <- bel(n(Y), Y is X + 1) do print(L). }"),
       "[[2]] []"},
      {"an inherited list is not made again",
       numbers + each("listall L <- bel(n(X)) do { listall L <- bel(me(Y)) do print(L). }"),
       "[[1],[2]]"},
      {"an element with a value missing fits no list",
       numbers + each("listall L <- bel(n(X), not(m(Y))) do { if bel(member([Z], L)) then "
                      "print(Z). if true then print(nothing). }"),
       "nothing"},
      {"the other arrow loses the rule",
       numbers + once("listall bel(n(X)) -> L do print(L). if true then print(lost)."), "lost"},
  });
}

TEST(GoalLikeMcapl, AnswersQueries) {
  expect_quirks({
      {"a comma binds no tighter than a semicolon",
       numbers + once("if bel(n(1) ; n(2), n(3)) then print(yes). if true then print(no)."), "no"},
      {"a semicolon before a bracket is a comma",
       numbers + once("if bel(n(1) ; (n(3))) then print(yes). if true then print(no)."), "no"},
      {"a negation that comes first is put off",
       numbers + once("if bel(not(n(X)), X = 3) then print(X)."), "3"},
      {"an equation with a structure cannot fail",
       numbers + once("if bel(n(X), X = u) then print(X)."), "1"},
      {"unless its variable is inherited",
       numbers +
           each("if bel(n(X)) then { if bel(X = u) then print(yes). if true then print(no). }"),
       "no no"},
      {"what is no number counts as 0", once("if bel(me(X), Y is X + 1, -1 < Z) then print(Y)."),
       "1"},
      {"the halves of a-goal share no _",
       init("beliefs { n(1). } goals { n(2). }") +
           once("if a-goal(n(_)) then print(yes). if true then print(no)."),
       "no"},
      {"a rule with a trivial body compares",
       init("knowledge { same(X, X) :- 0 < 1. } beliefs { n(1). n(2). }") +
           each("if bel(n(X), same(X, 2)) then print(X)."),
       "2"},
      {"length only checks",
       each("if bel(length([u], N)) then print(N). if bel(length([u], 1)) then print(checked)."),
       "checked"},
      {"a macro shares variables with its rule",
       numbers + each("#define any bel(n(X)). if bel(X = 2), any then print(X)."), "2"},
      {"a macro passes no variable to a comparison",
       numbers + each("#define big(X) bel(n(X), 1 < X). if big(Y) then print(Y). if big(2) then "
                      "print(two)."),
       "two"},
      {"known facts can be deleted",
       init("knowledge { p. }") + each("if true then delete(p). if bel(not(p)) then print(gone)."),
       "gone"},
      {"knowledge comes with its module",
       "module k { knowledge { p :- me(_). } }" +
           each("if bel(p) then print(before). if true then k. if bel(p) then print(after)."),
       "after"},
      {"and again at each entry",
       "module k { knowledge { p :- me(_). } }" +
           each("if true then k. if true then k. if bel(p) then print(p)."),
       "p p"},
      {"which throws if a condition is using it",
       init("knowledge { p :- me(_). }") + "module k { knowledge { p :- no. } }" +
           each("if bel(p) then k. if true then print(x)."),
       "fault"},
      {"an import is not read", init("#import \"absent.pl\".") + once("if true then print(x)."),
       "x"},
  });
}

TEST(GoalLikeMcapl, KeepsGoals) {
  expect_quirks({
      {"a test is met by parts of several goals",
       init("goals { p. q. }") + once("if goal(p, q) then print(yes)."), "yes"},
      {"known facts are no goals",
       init("knowledge { p. } goals { q. }") +
           once("if goal(p) then print(yes). if true then print(no)."),
       "no"},
      {"a drop takes one literal",
       init("goals { p, q. }") +
           each("if true then drop(p). if goal(p) then print(p). if goal(q) then print(q)."),
       "q"},
      {"a drop with a variable takes none",
       init("goals { g(1). }") + each("if true then drop(g(_)). if goal(g(X)) then print(X)."),
       "1"},
      {"an achieved goal takes a shared literal with it",
       init("goals { p. p, q. }") +
           each("if true then insert(p). if goal(p) then print(p). if goal(q) then print(q)."),
       "q"},
      {"a goal goes at the next insert",
       init("knowledge { g :- q, not(p). } beliefs { p. q. } goals { g. }") +
           each("if true then delete(p) + insert(r). if not(goal(g)) then print(gone)."),
       "gone"},
      {"but not at a delete",
       init("knowledge { g :- q, not(p). } beliefs { p. q. } goals { g. }") +
           each("if true then delete(p). if goal(g) then print(still)."),
       "still"},
      {"adopting two literals throws",
       user("m", "if bel(no) then adopt(p, q).") + each("if true then print(x) . if true then m."),
       "x fault"},
      {"a focus changes nothing",
       init("goals { p. }") + user("m [focus=new]", "if goal(p) then print(p).") +
           each("if true then m."),
       "p"},
  });
}

TEST(GoalLikeMcapl, GoesFromModuleToModule) {
  expect_quirks({
      {"no event module without init",
       event("if true then print(there).") + once("if true then print(here)."), "here"},
      {"noaction is always",
       numbers + user("m [exit=noaction]", "if bel(n(X)) then delete(n(X)) + print(X).") +
           each("if true then m."),
       "1"},
      {"exit-module loses the rule",
       once("if true then print(x) + exit-module. if true then print(y)."), "y"},
      {"later actions run in place of the module, and then it throws",
       user("m", "if true then print(inside).") + once("if true then m + print(later)."),
       "later fault"},
      {"a later module loses its rules with actions",
       take + each("if true then m.") +
           user("m", "if true then take(1) + print(x). if true then print(y)."),
       "y"},
      {"an earlier one keeps them",
       take + user("m", "if true then take(1) + print(x). if true then print(y).") +
           each("if true then m."),
       "x"},
      {"a nested rule cannot call",
       user("m", "if true then print(x).") + each("if true then { if true then m. }"), "fault"},
      {"main does not exit after nested rules",
       numbers + once("if bel(n(X)) then { if true then delete(n(X)) + print(X). }"), "1 2"},
      {"a named module starts afresh after them",
       numbers + user("m", "if bel(n(X)) then { if true then delete(n(X)) + print(X). }") +
           each("if true then m."),
       "1 2"},
      {"without an event module, the round after a call is the last",
       "module m { beliefs { back. } program { if true then print(inside). } }" +
           always("if bel(not(back)) then m. if true then print(again)."),
       "inside again"},
      {"nested rules that are not reached keep their values",
       numbers + each("if bel(n(X)) then { if bel(1 < X) then { if true then print(X). } }"), "1"},
      {"a delete does not keep an agent awake",
       numbers + always("if bel(n(1)) then delete(n(1)). if true then print(again)."), ""},
      {"a print does", numbers + always("if bel(n(X)) then delete(n(X)) + print(X)."), "1 2"},
      {"but not in linearall",
       numbers + "main module { program [order=linearall] { if true then print(x). } }", "x"},
  });
}

TEST(GoalLikeMcapl, SendsToItself) {
  expect_quirks({
      {"its own statement becomes a belief",
       always("if bel(p) then delete(p) + print(p). if true then allother.sendonce(:p)."), "p"},
      {"its own request becomes a goal",
       always("if goal(p) then drop(p) + print(p). if true then allother.sendonce(!p)."), "p"},
      {"they are read in the order of their text",
       init("program { if true then self.send(:b) + self.send(?b) + self.send(:p) + self.send(?p). "
            "}") +
           always("if bel(b) then delete(b) + print(b). if bel(p) then delete(p) + print(p)."),
       "p"},
      {"a message cannot be deleted",
       init("program { if true then self.send(:p). }") +
           always("if bel(received(_, p), not(seen)) then delete(received(a, p)) + insert(seen) + "
                  "print(first). if bel(received(_, p), not(again)) then insert(again) + "
                  "print(second)."),
       "first second"},
      {"a sent message cannot be asked for",
       each(
           "if true then self.send(:p). if bel(sent(p)) then print(yes). if true then print(end)."),
       "end"},
  });
}

/// Sends to itself. The rules get two rounds with the messages before it sleeps.
std::string after_sending(const std::string& sends, const std::string& rules) {
  return init(
             "knowledge { d(X) :- e(X, Y). e(3, 1). e(4, 2). n(1). n(2). } program { if true "
             "then " +
             sends + ". }") +
         event(rules) + always("if bel(no) then print(x).");
}

TEST(GoalLikeMcapl, LeavesVariablesUnbound) {
  expect_quirks({
      {"nonvar alone is Prolog's",
       numbers + each("if bel(nonvar(X)) then print(x). if bel(n(X), nonvar(X)) then print(X)."),
       "1 2"},
      {"it can choose between rules",
       init("knowledge { d(X) :- nonvar(X), n(X). d(X) :- not(nonvar(X)), X = u. n(1). }") +
           each("if bel(d(Y)) then print(Y). if bel(d(1)) then print(one)."),
       "u one"},
      {"a value passes it after member",
       each("if bel(member(X, [1]), nonvar(X), nonvar(X)) then print(X)."), "1"},
      {"so does a _", each("if bel(nonvar(_)) then print(y)."), "y"},
      {"member hands a sum to a rule's head",
       init("knowledge { next(X, Y) :- Z is X + 1, member(Y, [Z]). }") +
           each("if bel(next(1, N)) then print(N)."),
       "2"},
      {"an equation still compares there",
       init("knowledge { next(X, Y) :- Y is X + 1. }") +
           each("if bel(next(1, 2)) then print(y). if bel(next(1, 3)) then print(n)."),
       "y"},
      {"a _ in a message matches anything",
       after_sending("self.send(?r(_))",
                     "if bel(received(a, int(r(1)))) then print(1). if bel(received(a, int(r(X))), "
                     "n(X), 1 < X) then print(X)."),
       "1 2 1 2"},
      {"so does a name that the test has in the same place, or not at all",
       after_sending("self.send(?r(Z))",
                     "if bel(n(Z), received(a, int(r(Z))), 1 < Z) then print(Z). if "
                     "bel(received(a, int(r(3)))) then print(3)."),
       "2 3 2 3"},
      {"a question does not delete a fact with a _",
       init("beliefs { r(_). } program { if true then self.send(?r(_)). }") +
           event("if bel(received(a, int(r(1))), r(2)) then print(y).") +
           always("if bel(no) then print(x)."),
       "y y"},
  });
}

/// In each of these MCAPL's output, which is given, is not what Prolog's rules would make it.
TEST(GoalLikeMcapl, OrHasAFaultWhereNamesDecide) {
  const std::vector<Quirk> cases = {
      {"nonvar after nonvar", each("if bel(nonvar(1), nonvar(X)) then print(y)."), "y"},
      {"nonvar after member", each("if bel(member(Y, [1]), nonvar(X)) then print(y)."), "y"},
      {"nonvar beside a T", numbers + each("if bel(n(T), nonvar(X)) then print(y)."), "y y"},
      {"nonvar beside a rule's T",
       init("knowledge { d(X, T) :- nonvar(X). }") + each("if bel(d(1, Y)) then print(y)."), ""},
      {"a message shares a variable with the condition",
       after_sending("self.send(?r(X))", "if bel(n(X), received(a, int(r(2)))) then print(X)."),
       "2 2"},
      {"with an action",
       after_sending("self.send(?r(X))", "if bel(received(a, int(r(2)))) then print(X)."), "2 2"},
      {"with a Prolog rule",
       after_sending("self.send(?r(Y))", "if bel(d(Z), received(a, int(r(2)))) then print(Z)."),
       "4 4"},
      {"a _ keeps its value from test to test",
       after_sending("self.send(?r(_))",
                     "if bel(received(a, int(r(1))), received(a, int(r(2)))) then print(y)."),
       ""},
      {"other names make another message",
       after_sending("self.send(?r(X)) + self.send(?r(Y))",
                     "if bel(received(a, int(r(1)))) then print(y)."),
       "y y y y"},
      {"so does a _ in another place",
       after_sending("self.sendonce(?r(_))",
                     "if bel(received(a, int(r(1))), not(seen)) then insert(seen) + "
                     "self.sendonce(?r(_)). if bel(received(a, int(r(2)))) then print(y)."),
       "y y y y y"},
      {"an equation does not bind a variable of a rule's head",
       init("knowledge { next(X, Y) :- Y is X + 1. n(1). n(2). }") +
           each("if bel(next(1, N), n(N)) then print(N)."),
       "1 2"},
      {"or binds it for good",
       init("knowledge { d(X) :- n(Z), X = Z. n(1). n(2). }") + each("if bel(d(Y)) then print(Y)."),
       "1"},
      {"nor one of a specification's head",
       init("beliefs { n(1). } actionspec { go(X)@int { pre { X is 1 + 1, n(X) } post { true } } "
            "}") +
           each("if true then go(W) + print(y)."),
       "y"},
      {"the _ of a fact keeps its value too",
       init("beliefs { r(_). }") + each("if bel(r(1), r(2)) then print(y)."), ""},
      {"a variable that is tied to a rule's is listed",
       init("knowledge { d(X) :- 0 < 1. }") +
           each("listall L <- bel(d(Y)) do { if bel(member([Z], L)) then print(y). }"),
       "y"},
  };
  for (const Quirk& quirk : cases) {
    EXPECT_EQ(printed_by_run(quirk.program), "fault")
        << quirk.name << ": MCAPL prints '" << quirk.printed << "'";
  }
}

}  // namespace
}  // namespace doxa::bdi::testing::goal_text
