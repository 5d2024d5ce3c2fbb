#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <sstream>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/jason/term_natives.hpp"
#include "doxa/lang/bdi/jvm/host.hpp"

namespace doxa::bdi {
namespace {

constexpr const char* programs = "tests/lang/jason_terms/programs";

constexpr const char* entry_source = R"java(
import doxa.jason.Codec;
import jason.asSemantics.Unifier;
import jason.asSyntax.*;

class Entry {
  static Term kept;

  static void api() throws Exception { TermApi.main(new String[0]); }
  static int trip(int term) { return Codec.encode(Codec.decode(term).clone()); }
  static void print(int term) {
    Term made = Codec.decode(term);
    System.out.print(made.getClass().getSimpleName() + " " + made);
  }
  static void keep(int term) { kept = Codec.decode(term); }
  static void match() {
    new Unifier().unifies(kept = Literal.parseLiteral("at(_,_)"), Literal.parseLiteral("at(1,2)"));
  }
  static int wrap(int term) {
    return Codec.encode(Literal.parseLiteral("w(A,_,A,-1)").addTerms(Codec.decode(term)));
  }
  static int above() { return Codec.encode(Literal.parseLiteral("w(A)"), 3); }
  static int object() { return Codec.encode(new ObjectTermImpl(new Object())); }
  static int reserved() { return Codec.encode(new Atom("$none")); }
  static void cyclic() {
    new Unifier().unifies(Literal.parseLiteral("p(X,X)"), Literal.parseLiteral("p(Y,f(Y))"));
  }
})java";

const java::Program& program() {
  static Sources sources;
  static const java::Program linked(
      {.libraries = {&java::standard_library(), &jvm::host_library(), &jason::api_library()},
       .roots = {programs},
       .entry_source = entry_source},
      sources);
  return linked;
}

struct Session {
  Terms terms;
  java::Machine machine{program(), &terms};
  std::string printed;

  Term parse(const std::string& text) { return agentspeak::parse_term(text, terms).value(); }
  java::Halt call(std::string_view method, Term argument = no_term) {
    std::vector<java::Event> events;
    machine.record(&events);
    const std::array values{java::Value::of_int(static_cast<std::int32_t>(argument))};
    machine.call(program().entry(method), std::span(values).first(argument == no_term ? 0 : 1));
    const java::Halt halt = machine.run();
    machine.record(nullptr);
    printed.clear();
    for (const java::Event& event : events) {
      printed += event.kind == java::Event::Kind::Printed ? event.text : "";
    }
    return halt;
  }
  Term result(std::string_view method, Term argument = no_term) {
    const java::Halt halt = call(method, argument);
    EXPECT_EQ(halt.kind, java::Halt::Kind::Returned) << halt.message;
    return static_cast<Term>(halt.result.as_int());
  }
  std::string heap() {
    std::vector<Word> words;
    machine.snapshot(words);
    return java::Machine::to_text(program(), words);
  }
};

// TermApi.out is what Jason 3.3.2 prints. The second run gets its terms from the parser's cache.
TEST(JasonTerms, BehaveAsJasonsOwnClasses) {
  std::stringstream expected;
  expected << std::ifstream(fmt::format("{}/TermApi.out", programs)).rdbuf();
  for (int run = 0; run < 2; ++run) {
    Session session;
    session.result("api");
    EXPECT_EQ(session.printed, expected.str());
  }
}

TEST(JasonTerms, ComeBackFromJavaUnchanged) {
  const std::pair<std::string, std::string> cases[] = {
      {"a", "Atom a"},
      {"n::a", "Atom n::a"},
      {"true", "TrueLiteral true"},
      {"-2.5", "NumberTermImpl -2.5"},
      {R"("a\"b")", R"(StringTermImpl "a"b")"},
      {"n::~p(X, Y, X)[b, a(Y)|T]", "LiteralImpl n::~p(V_0,V_1,V_0)[a(V_1),b|V_2]"},
      {"N::~X[a]", "VarTerm V_0::~V_1[a]"},
      {"X[|T]", "VarTerm V_0[|V_1]"},
      {"[1, [], f|T]", "ListTermImpl [1,[],f|V_0]"},
      {"-X + 2 * Y div 3 ** X", "ArithExpr ((-V_0)+((2*V_1) div (3**V_0)))"},
      {"math.abs(X)", "Opaque math.abs(V_0)"},
      {"a & not b | X \\== 1", "LogExpr ((a & not (b)) | (V_0 \\== 1))"},
      {"X =.. Y", "RelExpr (V_0 =.. V_1)"},
      {".member(X, [1])", "LiteralImpl .member(V_0,[1])"},
      {"{-!g(X)[e]}", "Trigger { -!g(V_0)[e] }"},
      {"{p(X) :- q(X)}", "Rule { p(V_0) :- q(V_0) }"},
      {"{!g(X); if (X > 1) { act }}", "PlanBodyImpl { !g(V_0); .if_then_else((V_0 > 1),act) }"},
      {"{@l +b(X) : c <- .print(X)}", "Plan { @l +b(V_0) : c <- .print(V_0) }"}};
  Session session;
  for (const auto& [text, shown] : cases) {
    const Term term = session.parse(text);
    EXPECT_EQ(session.result("trip", term), term) << text;
    session.result("print", term);
    EXPECT_EQ(session.printed, shown);
  }
}

TEST(JasonTerms, NumberNewVariablesAboveTheOld) {
  Session session;
  const agentspeak::Forms forms(session.terms);
  EXPECT_EQ(forms.text(session.result("wrap", session.parse("f(X, Y)"))),
            "w(_2,_3,_2,-1,f(_0,_1))");
  EXPECT_EQ(forms.text(session.result("above")), "w(_3)");
}

TEST(JasonTerms, LeaveNoTraceOfTheTableOrOfTimeInTheHeap) {
  Session one;
  Session other;
  other.parse("earlier(terms, shift, the, numbers)");
  for (Session* session : {&one, &other}) {
    session->result("keep", session->parse("p({+!g <- act(1)}, math.abs(X))"));
  }
  EXPECT_EQ(one.heap(), other.heap());

  one.result("match");
  const std::string first = one.heap();
  one.result("match");
  EXPECT_EQ(one.heap(), first);
}

TEST(JasonTerms, NameWhatIsNotModelled) {
  for (const auto& [method, subject] :
       {std::pair("object", "ObjectTerm"), {"reserved", "$none"}, {"cyclic", "contains itself"}}) {
    const java::Halt halt = Session().call(method);
    EXPECT_EQ(halt.kind, java::Halt::Kind::Unsupported);
    EXPECT_NE(halt.message.find(subject), std::string::npos) << halt.message;
  }
}

}  // namespace
}  // namespace doxa::bdi
