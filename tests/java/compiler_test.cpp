#include <filesystem>
#include <fstream>

#include "java/linked.hpp"
#include "support/doxa_process.hpp"

namespace doxa::java::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_outcomes(const Cases& cases, const std::string& members = {}) {
  for (const auto& [statements, expected] : cases) {
    EXPECT_EQ(outcome(statements, members), expected) << statements.substr(0, 200);
  }
}

TEST(JavaCompiler, RefusesTextThatIsNotJava) {
  expect_outcomes({
      {"int x = 1", "syntax at 3: expected ';' after the declaration, found '}'"},
      {"1 + 2;", "syntax at 2: this is not a statement"},
      {"show(\"open);", "syntax at 2: this quotation mark is never closed"},
      {"show('ab');", "syntax at 2: single quotes must hold exactly one character"},
      {"show(\"\\q\");", "syntax at 2: a backslash here starts no escape that Java has"},
      {"show(2147483648);", "syntax at 2: this number does not fit its type"},
      {"show(1e999);", "syntax at 2: this number does not fit its type"},
      {"show(09);", "syntax at 2: this is not a number"},
      {"try {}", "syntax at 3: expected 'catch' or 'finally', found '}'"},
      {"switch (1) { case 1: case 2 -> {} }",
       "syntax at 2: a switch cannot have cases with both ':' and '->'"},
  });
}

TEST(JavaCompiler, RefusesWhatJavacSurelyWould) {
  expect_outcomes(
      {
          {"show(count);", "unknown-name at 2: the variable count is not declared"},
          {"lift.open();", "unknown-name at 2: the variable lift is not declared"},
          {"open();", "unknown-name at 2: the method open is not declared"},
          {"int x; if (Math.abs(1) > 0) x = 1;\nshow(x);",
           "invalid at 3: the variable x may be read before it has a value"},
          {"int x = 1; int x = 2;", "duplicate at 2: the variable x is declared twice"},
          {"int x = 1L;", "type at 2: this is a value of type long where int is needed"},
          {"if (1) {}", "type at 2: this is a value of type int where boolean is needed"},
          {"final int x = 1; x++;", "invalid at 2: this cannot be assigned to"},
          {"int x = 1; Runnable r = () -> show(x); x++;",
           "invalid at 2: a lambda or an inner class uses x, so it must not change"},
          {"break;", "invalid at 2: there is nothing here for this statement to leave"},
          {"show(own);", "invalid at 2: there is no instance of Main here"},
          {"close(1);", "invalid at 3: this can end without returning a value"},
          {"twice(1);", "duplicate at 3: the method twice is declared twice"},
          {"new A();", "type at 3: this class inherits from itself"},
          {"switch (1) { case 1: case 2 - 1: }",
           "duplicate at 2: this switch has the same case twice"},
      },
      "static void twice(int a) {} static void twice(int b) {}"
      "int own; static class A extends B {} static class B extends A {}"
      "static int close(int x) { if (x > 0) return 1; }");
}

TEST(JavaCompiler, TrapsOnlyTheRunThatReachesWhatIsMissing) {
  expect_outcomes(
      {
          {"show(1);\nnew java.net.Socket();", "1unsupported at 3: the class java.net.Socket"},
          {"if (never) frame.pack(); show(never && frame.isVisible());", "false"},
          {"frame = null; JFrame other = frame; show(other == null); take(other);", "true"},
          {"frame.pack();", "unsupported at 2: the class JFrame"},
          {"\"a\".getBytes(\"UTF-8\");", "unsupported at 2: the method java.lang.String.getBytes"},
          {"show(Math.TAU);", "unsupported at 2: the field java.lang.Math.TAU"},
          {"try { System.in.read(); } catch (Throwable t) {} finally { show(1); }",
           "unsupported at 2: the field java.lang.System.in"},
          {"show(Window.size()); new Window();", "3unsupported at 2: the class JFrame"},
          {"new Listener().hear(); show(new Listener() instanceof ActionListener);", "heardtrue"},
          {"try { show(1 / zero); } catch (SocketException e) { e.getPort(); } catch (Exception e) "
           "{ show(2); }",
           "2"},
          {"Runnable later = () -> frame.pack(); show(1); later.run();",
           "1unsupported at 2: the class JFrame"},
          {"if (never) { var size = frame.getSize(); show(size); } show(1);", "1"},
          {"if (never && frame.get() instanceof String s) show(s); show(1);", "1"},
          {"doxa.lang.Model.choose(2);", "unsupported at 2: the class doxa.lang.Model"},
          {"new Hooked();",
           "unsupported at 2: the method Main$Hooked.removeRange, which overrides one that is not "
           "modelled"},
          {"outside();", "unsupported at 2: the native method Main.outside"},
      },
      "static boolean never; static int zero; static JFrame frame; static void take(Component c) {}"
      "static class Window extends JFrame { static int size() { return 3; } } static native void "
      "outside();"
      "static class Hooked extends Exception { @Override protected void removeRange() {} @Override "
      "public String toString() { return null; } }"
      "static class Listener implements ActionListener { void hear() { show(\"heard\"); } }");
}

TEST(JavaCompiler, TrapsWhereItWouldHaveToGuess) {
  expect_outcomes(
      {
          {"f(frame);", "unsupported at 2: a choice among the overloads of Main.f"},
          {"f(new ArrayList<String>());",
           "unsupported at 2: a choice among the overloads of Main.f"},
          {"f(\"exact\"); f(new Main());", "StringObject"},
          {"Object o = \"\"; show(o instanceof Constable);",
           "unsupported at 2: a test of whether a java.lang.String is a Constable"},
          {"Object o = new Main(); show(o instanceof Constable);", "false"},
          {"show(new Listener() instanceof Runnable);",
           "unsupported at 2: a test of whether a Main$Listener is a java.lang.Runnable"},
          {"List raw = null; f(first(raw, x -> 1));",
           "unsupported at 2: a choice among overloads by a generic call with both a raw argument "
           "and a lambda"},
          {"long n = 1; show((int) switch (1) { case 0 -> 0.5f; default -> n; });",
           "unsupported at 2: a conversion of a switch that mixes whole and real numbers"},
          {"g(Optional.of(1).flatMap(x -> Optional.of(x)));",
           "unsupported at 2: a choice among the overloads of Main.g"},
          {"List<String> texts = (List) List.of(1); texts.get(0).length();",
           "unsupported at 2: a java.lang.Integer where generic types promise a java.lang.String"},
      },
      "static JFrame frame; static class Listener implements ActionListener {}"
      "static void f(Object x) { show(\"Object\"); } static void f(Component x) {}"
      "static <T> T first(List<T> all, Function<String, T> otherwise) { return null; }"
      "static <T extends Comparable<T>> void g(Optional<T> x) {} static void g(Object... x) {}"
      "static void f(String x) { show(\"String\"); }");
}

TEST(JavaCompiler, BoundsNestingAndLongChains) {
  const std::string too_deep = outcome("show(" + repeated("(", 100'000) + "1);");
  ASSERT_TRUE(too_deep.starts_with("limit at 2")) << too_deep;
  const auto chains = [](std::size_t length) {
    return std::vector<std::string>{
        "int x = 1; show(0" + repeated(" + x", length) + ");",
        "String x = \"a\"; show((x" + repeated(" + x", length - 1) + ").length());",
        "boolean x = false;" + repeated("if (x) show(0); else ", length) + "show(300);",
        "show(new StringBuilder()" + repeated(".append(1)", length) + ".length());",
        "int x; show(" + repeated("x = ", length) + "300);",
        "show(" + repeated("- ", length) + "300);",
        repeated("{", length) + "show(300);" + repeated("}", length)};
  };
  for (const std::string& chain : chains(300)) {
    EXPECT_EQ(outcome(chain), "300") << chain.substr(0, 60);
  }
  for (const std::string& chain : chains(50'000)) {
    EXPECT_EQ(outcome(chain), too_deep) << chain.substr(0, 60);
  }
  EXPECT_EQ(outcome("int x = 0;" + repeated("try { x++; } finally {", 30) + repeated("}", 30)),
            "unsupported at 2: a method of more than 100000 instructions");
}

TEST(JavaCompiler, ReadsOnlyWhatIsNeededAndPrefersLibraries) {
  doxa::testing::ScratchFolder scratch;
  const std::filesystem::path root = scratch.path("root");
  const std::map<std::string, std::string> files{
      {"a/Lift.java",
       "package a; import b.*; public class Lift { public static void go() {"
       "System.out.print(new Character().n + Api.n() + Door.N); c.Hidden.go(); }"
       "void unused() { Broken.go(); } }"},
      {"a/Parts.java", "package a; class Parts {} class Character { int n = 1; }"},
      {"a/Broken.java", "not Java"},
      {"b/Door.java", "package b; public interface Door { int N = 100; }"},
      {"b/Api.java", "not Java"},
      {"c/Hidden.java", "not Java"}};
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const LibraryFile api{"b/Api.java",
                        "package b; public class Api { public static int n() { return 10; } }"};
  const Library library{{&api, 1}, {}};
  const Linked linked(
      LinkRequest{.libraries = {&library}, .roots = {root}, .modelled_packages = {"c"}},
      "static void start() { a.Lift.go(); }");
  std::filesystem::remove_all(root);
  EXPECT_EQ(linked.paths(), "111unsupported at 1: the class c.Hidden");
  EXPECT_EQ(linked.sources.names().size(), 3);
  EXPECT_TRUE(linked.program.has_user_method("go"));
  EXPECT_FALSE(linked.program.has_user_method("unused"));
}

}  // namespace
}  // namespace doxa::java::testing
