// The Java that agents run themselves.

#include "lang/jason/project.hpp"

namespace doxa::testing {
namespace {

/// There, `n` is the first argument as a number.
std::string action(const std::string& body, const std::string& members = {}) {
  return "extends DefaultInternalAction { " + members +
         " public Object execute(TransitionSystem ts, Unifier un, Term[] args) throws Exception {"
         "int n = args.length > 0 && args[0].isNumeric() ? (int) ((NumberTerm) args[0]).solve() : "
         "0;\n" +
         body + " } }";
}

const std::string upwards =
    "return new Iterator<Unifier>() { int i = 0; public boolean hasNext() { return i < n; }"
    "public Unifier next() { Unifier u = un.clone(); u.unifies(args[1], new NumberTermImpl(++i));"
    "return u; } };";

TEST(JasonInternalAction, BindsInDeedsContextsAndRules) {
  JasonProject("agents: a;")
      .agent("a",
             "four(X) :- my.twice(2, X). !g."
             "+!g : four(X) & not my.twice(X, 7) <- my.twice(X, Y); +got(X, Y); my.twice(1, 3)."
             "-!g[error(E)] <- +failed(E).")
      .java("my.twice", action("return un.unifies(args[1], new NumberTermImpl(2 * n));"))
      .expect("AF B(a, got(4, 8)); AF B(a, failed(ia_failed))", "HH");
}

TEST(JasonInternalAction, Backtracks) {
  JasonProject("agents: a;")
      .agent("a",
             "!g. +!g : my.upto(1000000, X) & X > 2 <- +first(X); my.upto(5, Y); +deed(Y);"
             ".findall(A + B, my.upto(2, A) & my.upto(A, B), L); +all(L);"
             "for (my.upto(2, I)) { +each(I) }.")
      .java("my.upto", action(upwards))
      .expect("AF (B(a, first(3)) & B(a, deed(1)) & B(a, all([2, 3, 4])) & B(a, each(2)))", "H");
}

TEST(JasonInternalAction, DrawsAgainUntilTheContextHolds) {
  JasonProject("agents: a;")
      .agent("a", "!g. +!g : my.any(3, X) & my.any(3, Y) & X \\== Y <- +pair(X, Y); +done.")
      .java(
          "my.any",
          action("return new Iterator<Unifier>() { public boolean hasNext() { return true; }"
                 "public Unifier next() { Unifier u = un.clone();"
                 "u.unifies(args[1], new NumberTermImpl(new Random().nextInt(n))); return u; } };"))
      .expect("AF B(a, done); EF B(a, pair(2, 0)); AG !B(a, pair(1, 1))", "HHH");
}

TEST(JasonInternalAction, HasFieldsForEachAgentAndStaticOnesForAll) {
  JasonProject("agents: a #2;")
      .agent("a", "!g. +!g <- my.next(A, _); my.next(B, C); +own(A, B); +last(C).")
      .java(
          "my.next",
          action(
              "synchronized (next.class) { return un.unifies(args[0], new NumberTermImpl(++own)) &&"
              "un.unifies(args[1], new NumberTermImpl(++all)); }",
              "int own; static int all;"))
      .expect(
          "AF (B(a1, own(1, 2)) & B(a2, own(1, 2))); AF (B(a1, last(4)) | B(a2, last(4)));"
          "EF B(a1, last(2)); EF B(a1, last(3))",
          "HHHH");
}

TEST(JasonInternalAction, RacesWithThoseOfOtherAgents) {
  const auto sums = [](const std::string& body, std::map<std::string, std::string> flags = {}) {
    return JasonProject("agents: a #2;")
        .agent("a", "!g. +!g <- my.next(N); +got(N).")
        .java("my.next",
              action("int m; " + body + " return un.unifies(args[0], new NumberTermImpl(m));",
                     "static int all;"))
        .check("AF (B(a1, got(2)) | B(a2, got(2)))", std::move(flags))
        .truths();
  };
  const std::string slowly = "m = all + 1; Thread.sleep(5); all = m;";
  EXPECT_EQ(sums("m = ++all;"), "V");
  EXPECT_EQ(sums(slowly), "V");
  EXPECT_EQ(sums(slowly, {{"--timed", ""}}), "V");
  EXPECT_EQ(sums("synchronized (next.class) {" + slowly + "}"), "H");
  EXPECT_EQ(sums("synchronized (next.class) {" + slowly + "}", {{"--timed", ""}}), "H");
}

TEST(JasonInternalAction, ReadsAndChangesItsAgent) {
  JasonProject("agents: a;")
      .agent("a",
             "p(1). p(2). q(X) :- p(X) & X > 1. old. !g. +!g <- my.poke(N); +count(N)."
             "+found(X) <- +heard(X). +!h(Who) <- +called(Who).")
      .java("my.poke",
            action("Agent ag = ts.getAg(); Unifier u = new Unifier();"
                   "if (ag.believes(Literal.parseLiteral(\"q(X)\"), u))"
                   "ag.addBel(ASSyntax.createLiteral(\"found\", u.get(\"X\")));"
                   "ag.delBel(Literal.parseLiteral(\"old\"));"
                   "ts.getC().addAchvGoal(Literal.parseLiteral(\"h(\" + ts.getAgArch().getAgName()"
                   "+ \")\"), null); int c = 0;"
                   "for (Iterator<Literal> i = ag.getBB().getCandidateBeliefs("
                   "new PredicateIndicator(\"p\", 1)); i.hasNext(); i.next()) c++;"
                   "return un.unifies(args[0], new NumberTermImpl(c));"))
      .expect("AF (B(a, heard(2)) & !B(a, old) & B(a, called(a)) & B(a, count(2)))", "H");
}

TEST(JasonInternalAction, FailsWithItsException) {
  JasonProject project("agents: a;");
  project
      .agent("a",
             "!g(1). !g(2). +!g(N) <- my.bad(N). -!g(N)[error(E), error_msg(M)] <- +f(N, E, M).")
      .java("my.bad", action("if (n == 1) throw new JasonException(\"no\"); return args[5];"));
  project.expect("AF B(a, f(1, internal_action, \"no\")); AF B(a, f(2, unknown, _))", "HH");
  EXPECT_TRUE(has(project.shown("AG true"), "bad.java:3"));
}

TEST(JasonInternalAction, IsUnknownWithoutItsSource) {
  JasonProject project("agents: a;");
  project.agent("a", "!g. +!g <- +early; my.lost(1); +late.");
  project.expect("AF B(a, early); AG !B(a, late)", "HU");
  EXPECT_TRUE(has(project.shown("AG true"), "no source of the class my.lost"));
}

TEST(JasonFunction, GoesByTheNameThatItGives) {
  JasonProject("agents: a;")
      .agent("a",
             "{ register_function(\"my.Square\") } !g. +!g : sq(2) > 3 <- +got(sq(sq(2)) + 1).")
      .java("my.Square",
            "extends DefaultArithFunction { public String getName() { return \"sq\"; }"
            "public double evaluate(TransitionSystem ts, Term[] args) throws Exception {"
            "double x = ((NumberTerm) args[0]).solve(); return x * x; } }")
      .expect("AF B(a, got(17))", "H");
}

TEST(JasonArchitecture, ActsAndPerceives) {
  JasonProject("agents: a [step=5] agentArchClass Body;")
      .agent("a", "!g. +!g : at(0) <- walk; ?at(X); +reached(X); fly. -!g[error(E)] <- +failed(E).")
      .java(
          "Body",
          "extends AgArch { int x; public Collection<Literal> perceive() {"
          "return List.of(Literal.parseLiteral(\"at(\" + x + \")\")); }"
          "public void act(ActionExec a) { if (!a.getActionTerm().getFunctor().equals(\"walk\")) {"
          "super.act(a); return; }"
          "x += Integer.parseInt(getTS().getSettings().getUserParameter(\"step\"));"
          "a.setResult(true); actionExecuted(a); } }")
      .expect("AF B(a, reached(5)); AF B(a, failed(action_failed)); AF D(a, walk)", "HHH");
}

TEST(JasonArchitecture, FiltersMailBothWays) {
  JasonProject("agents: a agentArchClass Post; b agentArchClass Post;")
      .agent("a",
             "!g. +!g <- .send(b, tell, spam); .send(b, tell, secret); .send(b, tell, news);"
             ".send(c, tell, news). -!g[error(E)] <- +failed(E).")
      .agent("b", "")
      .java("Post",
            "extends AgArch { public void checkMail() { super.checkMail();"
            "getTS().getC().getMailBox().removeIf(m -> "
            "m.getPropCont().toString().equals(\"spam\")); }"
            "public void sendMsg(Message m) throws Exception {"
            "if (!m.getPropCont().toString().equals(\"secret\")) super.sendMsg(m); } }")
      .expect(
          "AF B(b, news); AG !B(b, spam); AG !B(b, secret); AF B(a, failed(receiver_not_found))",
          "HHHH");
}

TEST(JasonArchitecture, TakesInputFromAWindow) {
  JasonProject("agents: a agentArchClass Panel;")
      .agent("a", "+!go <- +went.")
      .java("Panel",
            "extends AgArch { javax.swing.JButton b = new javax.swing.JButton(\"Go\");"
            "public void init() { javax.swing.JFrame f = new javax.swing.JFrame(); f.add(b);"
            "f.setVisible(true); b.addActionListener(e -> { b.setEnabled(false);"
            "getTS().getC().addAchvGoal(Literal.parseLiteral(\"go\"), null); }); } }")
      .expect("EF B(a, went); AF B(a, went)", "HV", {{"--fair", ""}});
}

TEST(JasonAgentClass, Selects) {
  const auto picky = [](const std::string& program, const std::string& method,
                        const std::string& claims) {
    return JasonProject("agents: a agentClass Picky; b;")
        .agent("a", program)
        .agent("b", "!g. +!g <- .send(a, tell, m(1)); .send(a, achieve, m(2)).")
        .java("Picky", "extends Agent { public " + method + " }")
        .check(claims)
        .truths();
  };
  const std::string race = "!g(1). !g(2). @p[atomic] +!g(N) : not won(_) <- +won(N). +!g(_).";
  EXPECT_EQ(picky(race, "void initAg() { super.initAg(); }", "AF B(a, won(1))"), "H");
  EXPECT_EQ(picky(race,
                  "Event selectEvent(Queue<Event> all) { for (Event e : all) {"
                  "if (e.getTrigger().getLiteral().getTerm(0).toString().equals(\"2\")) {"
                  "all.remove(e); return e; } } return super.selectEvent(all); }",
                  "AF B(a, won(2))"),
            "H");
  EXPECT_EQ(
      picky("!g. @low[cost(1)] +!g <- +low. @high[cost(9)] +!g <- +high.",
            "Option selectOption(List<Option> all) { for (Option o : all) {"
            "if (o.getPlan().getLabel().hasAnnot(Literal.parseLiteral(\"cost(9)\"))) return o; }"
            "return all.get(0); }",
            "AF B(a, high); AG !B(a, low)"),
      "HH");
  EXPECT_EQ(picky("!slow. !quick. +!slow <- .print; .print; +slow. +!quick <- .print; .print;"
                  ".print; .print; .print; +quick.",
                  "Intention selectIntention(Queue<Intention> all) { for (Intention i : all) {"
                  "if (i.hasTrigger(Trigger.parseTrigger(\"+!quick\"), new Unifier())) {"
                  "all.remove(i); return i; } } return all.poll(); }",
                  "AG (B(a, slow) -> B(a, quick)); AF B(a, slow)"),
            "HH");
  EXPECT_EQ(picky("+!m(_) <- +obeyed.", "boolean socAcc(Message m) { return m.isTell(); }",
                  "AF B(a, m(1)); AG !B(a, obeyed)"),
            "HH");
  EXPECT_EQ(picky("+!m(_) : not m(1) <- +overtook. +!m(_).",
                  "Message selectMessage(Queue<Message> all) { Message last = null;"
                  "for (Message m : all) last = m; all.remove(last); return last; }",
                  "EF B(a, overtook)"),
            "H");
}

TEST(JasonAgentClass, IsRefusedIfItRevisesBeliefs) {
  EXPECT_TRUE(has(JasonProject("agents: a agentClass Own;")
                      .agent("a", "")
                      .java("Own",
                            "extends Agent { public List<Literal>[] brf(Literal add,"
                            "Literal remove, Intention i) { return null; } }")
                      .shown("AG true"),
                  "override brf"));
}

}  // namespace
}  // namespace doxa::testing
