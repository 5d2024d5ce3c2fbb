// What is expected here is what Jason 3.3.2 prints.

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing {
namespace {

TEST(AgentSpeakTerms, CountAndCutStringsAsJavaDoes) {
  expect_printed({
      {R"(+!g <- .upper_case("école straße", A); .lower_case("ΟΔΟΣ É", B); .print(A, " ", B).)",
       "ÉCOLE STRASSE οδος é"},
      {"+!g <- .length(\"x😀é\", N); .substring(S, \"écoles\", 1, 3); .substring(\"le\", "
       "\"écoles\", P); .print(N, S, P).",
       "4co3"},
      {"+!g <- .reverse(\"x😀é\", A); .delete(1, \"aéb\", B); .nth(0, \"é\", C); .nth(2, \"éa\", "
       "D); .print(A, B, C, D).",
       "é😀xab�a"},
      {"+!g <- .findall(X, .prefix(X, \"aé\"), A); .findall(X, .suffix(X, \"aé\"), B); .print(A, "
       "B).",
       R"(["aé","a",""]["aé","é",""])"},
      {R"(+!g <- .prefix(X, "x😀"); .delete(3, 1, "abcd", Y); .print(X, Y).)", "x😀abcbcd"},
      {"+!g <- .length(\"a\\tb\", A); .length(\"\\\\\", B); .length(\"\\\\n\", C); "
       ".length(\"\\\"\", D); .print(A, B, C, D).",
       "4221"},
  });
}

TEST(AgentSpeakTerms, ReplaceRegularExpressions) {
  expect_printed({
      {"+!g <- .replace(\"banana\", \"(a)(n)\", \"$2$1\", A); .replace(\"a1b22\", \"[0-9]+\", "
       "\"#\", B); .print(A, B).",
       "bnanaaa#b#"},
      {"+!g <- .replace(\"baac\", \"a*\", \"-\", A); .replace(\"ab\", \"\", \"-\", B); "
       ".delete(\"^.|.$\", \"école\", C); .print(A, B, C).",
       "-b--c--a-b-col"},
      {R"(+!g <- .replace("a.b", "[.]", "<$0>", A); .replace("aaa", "^a", "", B); .print(A, B).)",
       "a<.>baa"},
  });
}

TEST(AgentSpeakTerms, PrintAsInJason) {
  expect_printed({
      {"+!g <- .print(1e-4, \" \", 12345678.5, \" \", 3e19, \" \", 1e10, \" \", 0.001, \" \", "
       "math.max([-1])).",
       "1.0E-4 1.23456785E7 3.0E19 10000000000 0.001 4.9E-324"},
      {R"(+!g <- .print(p[b, s(1), a, 3, b], " ", (a & b & c | not d)).)",
       "p[3,a,b,s(1)] ((a & (b & c)) | not (d))"},
      {"+!g <- .print({+!h : a <- if (b) {c; d} else {e}; for (f) {g}; +<i; j |&| k}).",
       "{ +!h : a <- .if_then_else(b,c; d,e); .foreach(f,g); +i; .fork(and,j,k) }"},
      {"+!g <- .printf(\"%s %5.1f|%-4s|%,.0f %e %b %s\", 1, 0.25, a, 1234567.5, 1234.5, x, [1, "
       "\"s\", 2.5]).",
       "1.0   0.3|a   |1,234,568 1.234500e+03 true [1, s, 2.5]"},
      {R"(+!g <- X = 'A'; .puts("#{X} #{Y} #{a} #{1a}"); .puts("<#{X}>", S); .puts(S, "!").)",
       "'A' Y a #{1a}|<'A'>!"},
      {"+!g <- .print([a | T], p[X, b]).", "[a|T]p[b,X]"},
      {"+!g <- .log(finer, a); .log(fines, b).", "b"},
      {"+!g <- .queue.create(Q, priority); .queue.add_all(Q, [5, 3, 4, 1, 2]); .print(Q); "
       ".queue.remove(Q, _); .queue.to_list(Q, L); .print(L).",
       "[1, 2, 4, 5, 3]|[2,3,4,5]"},
  });
}

TEST(AgentSpeakTerms, ComputeAsJavaDoes) {
  expect_printed({
      {"+!g <- .print(7.9 div 2.1, \" \", 3e10 div 1, \" \", math.round(0.49999999999999994), \" "
       "\", math.round(0 / 0), \" \", math.min(1, 0 / 0), \" \", 1 ** (0 / 0)).",
       "3 2147483647 0 0 NaN NaN"},
      {"+!g <- .print(math.abs(a), \" \", math.mean([]), \" \", math.average([]), \" \", "
       "math.median([1, a])).",
       "math.abs(a) math.mean([]) NaN math.median([1,a])"},
      {R"(+!g <- N = a; .print(N + Y, " ", +N).)", "NaN NaN"},
      {"+!g <- .eval(A, .length([X, Y]) == 2); .eval(B, X + 1 > 5); .eval(C, 0 / 0 >= 5); .eval(D, "
       "X + 1 = Y + 1); .print([A, B, C, D]).",
       "[false,true,true,false]"},
      {"+!g <- Y = 0; .findall(Z, Y \\== 0 & Z = 4 div Y, A); .findall(Z, .member(X, [2]) & Z = 1 "
       "+ 4 div X, B); .print(A, B).",
       "[][3]"},
      {"p(1). p(2). +!g <- .findall(N + 1, N = 1 + .count(p(_)), L); .print(L).", "[4]"},
  });
}

TEST(AgentSpeakTerms, HaveJasonsOrder) {
  expect_printed({
      {R"(+!g <- .sort(["a", "a b", "a!", "ab", [1], b, ~a, a, 2, a(1), ns::a], L); .print(L).)",
       R"([2,"a b","a!","a","ab",[1],a,a(1),~a,b,ns::a])"},
      {"+!g <- .set.add(A, 1); .set.add(B, 1); .eval(C, A == B); .eval(D, {@l +!g <- a} == {@m +!g "
       "<- a}); .print(C, D).",
       "truetrue"},
  });
}

TEST(AgentSpeakTerms, MatchAnnotationsAsInJason) {
  expect_printed({
      {"p[s(1), s(2), s(3)]. +!g <- .findall([A, B], p[s(B), s(A)], L); .print(L).",
       "[[1,2],[1,3],[2,3]]"},
      {"+!g <- .eval(A, p[source(X), source(self)] = p[source(bob), source(self)]); .eval(B, "
       "p[t(Y, 2)] = p[t(a, 1), t(b, 2)]); .print(A, B).",
       "falsefalse"},
      {"+!g <- .eval(A, p[X, Y] = p[a]); p[a] = p[a | T]; .eval(B, .list(T)); .print(A, B).",
       "falsefalse"},
      {"+!g <- p[t(D, E) | F] = p[source(E), t(A, 2), t(D, E)]; .print(E).", "2"},
      {"ns::p[s(1), t]. q[s(2)]. +!g <- .setof(N::B, N::B[s(_)], L); .print(L).",
       "[q,ns::p[s(1)]]"},
      {"+!g <- !h(p); !h(5); !h(p(1)). +!h(X[a]) <- .print(X). +!h(_) <- .print(other).",
       "p|5|other"},
      {"+!g <- .eval(A, .sort([p[a]], [p[a, b]])); .eval(B, .reverse([p], [p[a]])); .eval(C, "
       ".max([p[a, b]], p[a])); .print(A, B, C).",
       "truetruetrue"},
  });
}

TEST(AgentSpeakTerms, KeepVariablesInTheirNamespace) {
  expect_printed({
      {"+!g <- .eval(A, X = ns::p); .findall(Y, .member(Y, [a, ns::b]), B); N::Z = ns::p; "
       ".print(A, B, N, Z).",
       "false[a]nsp"},
      {"+!g <- !h(ns::p). +!h(X) <- .print(plain). +!h(N::X) <- .print(N, X).", "nsp"},
      {R"(+!g <- .print(ns::self, " ", ns::source(a), " ", ns::other).)",
       "self source(a) ns::other"},
  });
}

TEST(AgentSpeakTerms, KeepWhatAFailedFormulaHasBound) {
  expect_printed({
      {"+!g <- .findall(X, X = 1 | X = 2, L); .eval(B, Y = 1 & false); .count(Z = 3, N); .print(L, "
       "X, B, Y, Z).",
       "[1,2]1false13"},
      {"+!g : not (X = 1 & false) <- .print(X).", "1"},
      {"+!g <- .eval(B, not (.length([a], X) & true)); .print(B, X).", "false1"},
      {"+!g <- .findall(f(X, Y), .member(X, [1, 2]), L); Y = 3; .print(L).", "[f(1,3),f(2,3)]"},
      {"+!g <- .count(.member(Y, [1, 2]) & .count(.member(Y, [1, 1])) > 1, N); .print(N).", "2"},
  });
}

TEST(AgentSpeakTerms, AreTakenApartAsInJason) {
  expect_printed({
      {"+!g <- .delete(f(X), [f(1), f(2), f(1)], L); .print(L).", "[f(2)]"},
      {"+!g <- .concat([a | T], [b], A); .reverse([a, b | T], B); .findall(S, .suffix(S, [a | T]), "
       "C); T = [z]; .print(A, B, C).",
       "[a,z][b,a,z][[a]]"},
      {"+!g <- .range(X, 1, 2000000000); .count(.range(_, 1, 200), N); .print(X, N).", "1200"},
      {"+!g <- .findall(T, .type({a; b}, T), A); .findall(T, .type(X + 1, T), B); .findall(T, "
       ".type({p :- q}, T), C); .print(A, B, C).",
       "[literal,structure,plan,ground][number][literal,structure,rule]"},
      {"+!g <- [1, 2] =.. [L | _]; .eval(B, .atom(ns::a)); .add_nested_source(true, bob, S); "
       ".print(L, B, S).",
       "defaulttruetrue[source(bob)]"},
      {"+!g <- X = 1; .rename_apart(f(X), f(Y)); .eval(B, .ground(Y)); .copy_term(U, V); U = 2; "
       ".print(B, V).",
       "false2"},
      {"+!g <- (A & B) = (a & b & c); f(_X, _X) = f(1, 2); .print(B).", "(b & c)"},
      {"+!g <- .term2string(A, \"a+1\"); .term2string(B, \"not not a\"); .term2string(C, "
       "\"[1>2]\"); .term2string(D, \"1+2\"); .print([A, B, C, D]).",
       "[a+1,not not a,[1>2],3]"},
      {"+!g <- B = {X = .count(p(_)); .print(X)}; +p(1); B.", "0"},
      {"+!g <- {A; B} = {a; b; c}; .set.add(S, 1); .set.add(T, 1); S = T; .print(A, B).",
       "a{ b; c }"},
  });
}

TEST(AgentSpeakTerms, FailWithJasonsErrors) {
  const std::pair<std::string, std::string> failures[] = {
      {".nth(2, [a], _)", "internal_action: nth: index 2 is out of bounds (1)"},
      {".nth(a, [a], _)",
       "wrong_arguments: Wrong argument for internal action 'nth': the first argument should be "
       "numeric or a variable -- not 'a'."},
      {".nth(math.abs(a), [a], a)",
       "internal_action: Error evaluating math.abs(a). Ungrounded variables = []."},
      {".member(_, a)",
       "wrong_arguments: Wrong argument for internal action 'member': second argument must be a "
       "list or a set"},
      {".concat([a], b, _)",
       "wrong_arguments: Wrong argument for internal action 'concat': arg[1] is not a list"},
      {".concat([a], [b], c)",
       "internal_action: Last argument of concat 'c'is not a list nor a variable."},
      {".reverse(1, _)",
       "wrong_arguments: Wrong argument for internal action 'reverse': first argument of .reverse "
       "'1' must be a string or a list"},
      {".union([a], b, _)",
       "wrong_arguments: Wrong argument for internal action 'union': second argument 'b'is not a "
       "list."},
      {".range(_, 1, b)",
       "wrong_arguments: Wrong argument for internal action 'range': third parameter ('b') must be "
       "a number!"},
      {".range(a, 1, 2)", "unknown: "},
      {".delete(a, b, _)",
       "internal_action: Incorrect use of the internal action '.delete' (see documentation)."},
      {R"(.substring(_, "a", 5))", "unknown: "},
      {".term2string(a, b)", "internal_action: invalid case of term2string"},
      {R"(.term2string(_, "a#"))", "unknown: "},
      {R"(.replace("a", "a", "$", _))", "unknown: "},
      {R"(.printf("%d", 1))", "unknown: "},
      {".findall(_, 3, _)",
       "wrong_arguments: Wrong argument for internal action 'findall': second argument must be a "
       "formula"},
      {"F = 3; .findall(_, F, _)", "unknown: "},
      {".findall(X, .nth(2, [a], X), [a])", "ia_failed: "},
      {".queue.add(a, 1)", "unknown: "},
      {".copy_term(1, _)", "unknown: "},
  };
  for (const auto& [deeds, expected] : failures) {
    expect_printed({{"+!g <- " + deeds + R"(. -!g[error(E), error_msg(M)] <- .print(E, ": ", M).)",
                     expected}});
  }
}

TEST(AgentSpeakTerms, ComeInTheOrderOfJasonsHashTable) {
  expect_printed({{"p(1). q. zz(1, 2). ~r. +!g <- .findall(B, B[source(_)], L); .print(L).",
                   "[q,~r,p(1),zz(1,2)]"}});
  // The table may have grown, and then q need not be the first.
  EXPECT_EQ(Team({"p(1). q. !g. +!g : B[source(_)] <- +first(B)."})
                .check_psl({"[] ~B(a, first(q))", "[] ~B(a, first(p(1)))"})
                .verdicts(),
            "VV");
}

TEST(AgentSpeakTerms, LeaveUnknownWhatDoxaCannotTell) {
  for (const std::string deeds : {".term2string(f(X), _)",
                                  R"~(.term2string(_, "f(X)"))~",
                                  ".sort([X, Y], _)",
                                  ".structure(a)",
                                  "X[a] = p",
                                  "X = 0 / 0; X == X",
                                  ".sort([1, 0 / 0], _)",
                                  "{a} < {b}",
                                  "f(X) = f(~Y)",
                                  "{a} < b",
                                  "X = f(X)",
                                  "X = 0; Y = 1 div X",
                                  "X = 5; ?(true & X)",
                                  R"(.substring(_, "😀", 1))",
                                  R"~(.replace("a", "(?x)A", "", _))~",
                                  "X = f(A); .rename_apart(X, _)",
                                  ".rename_apart(-1, _)",
                                  "X = 0; 5 / -X > 0",
                                  "X = 0; +p(5 / -X)",
                                  "X = 0; (-X) ** -1 > 0",
                                  "{+!g <- d} =.. [_, _, _, _]"}) {
    Team team({"!g. +!g <- " + deeds + "."});
    EXPECT_EQ(team.check_psl({"[] ~B(a, never)"}).verdicts().find('H'), std::string::npos) << deeds;
  }
  EXPECT_EQ(Team({"!g. +!g <- .type(a, T); +is(T)."}).check_psl({"<> B(a, is(atom))"}).verdicts(),
            "H");
}

TEST(AgentSpeakTerms, AreRejectedWhereJasonRejectsThem) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"a + 1", "needs numbers or variables"},
      {"- -1", "expected a term"},
      {"not if", "reserved"},
      {"[a & b]", "at the end of the list"},
      {"[a | b]", "expected a list"},
      {"[a | _1]", "not numbered"},
      {"1 & a", "no formula"},
      {".print()", "expected a term"},
      {R"("\.")", "escape"},
  };
  for (const auto& [term, message] : mistakes) {
    EXPECT_TRUE(Team({"p(" + term + ")."}).check_psl({"T"}).mentions(message)) << term;
  }
  for (const std::string option : {"beliefs", "goals"}) {
    Team team({""});
    team.as_project("agents: a [" + option + "=\"N::p\"];");
    EXPECT_TRUE(team.check_psl({"T"}).mentions("a variable cannot be")) << option;
  }
}

}  // namespace
}  // namespace doxa::bdi::testing
