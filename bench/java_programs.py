"""Random Java programs, dense in conversions, control flow, overloads, generics and lambdas.

Every member and every statement of main() is one line. The rules know little of Java's types, so
javac refuses many lines; the comparison takes those out, and what is left is a hard test of whether
doxa gives each expression the type that javac does. Real numbers are printed as their bits.
"""

import random
import re

NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"]
BOXES = ["Byte", "Short", "Character", "Integer", "Long", "Float", "Double"]

# Each $name stands for one of that rule's texts. A rule's first two texts end the recursion.
RULES: dict[str, list[str]] = {
    "primitive": NUMBERS,
    "whole": ["$wholevar", "$wholeliteral", "$wholevar", "($whole $bits $whole)",
              "($whole $sum $whole)", "(~$whole)", "(int) $number", "(long) $number",
              "(char) $number", "(byte) $number", "(short) $number", "($wholeplace $bits= $whole)",
              "$wholeplace++", "--$wholeplace", "say($index)", "($test ? $whole : $whole)"],
    "wholevar": ["i", "j", "b", "s", "c", "l", "bi", "bc", "bl", "K", "field"],
    "wholeplace": ["i", "j", "b", "s", "c", "l", "bi", "bc", "field", "cells[$index]", "box.value",
                   "bytes[$index]", "$object.n"],
    "wholeliteral": ["1", "0", "2", "7", "31", "33", "64", "127", "128", "255", "65535", "(-1)",
                     "(-129)", "2147483647", "0x80000000", "'a'", "3L", "0x7fffffffffffffffL",
                     "(-9223372036854775808L)", "16777217", "9007199254740993L"],
    "index": ["0", "1", "2", "i & 3", "j++ & 3", "(int) $whole % 5"],
    "number": ["$whole", "$real", "$whole", "($number $sum $number)", "(- $number)",
               "($primitive) $number", "($place $sum= $number)", "($test ? $number : $number)",
               "same($number)", "$place--", "($place = $number)",
               "switch ((int) $whole & 3) { case 0 -> $number; case 1, 2 -> $number;"
               " default -> { out($test); yield $number; } }"],
    "real": ["d", "f", "bd", "0.1", "0.1f", "(-0.0)", "1e300", "3e38f", "2.5", "(0.0 / 0)",
             "1e-320", "4e9", "1e19f", "reals[$index]"],
    "place": ["d", "f", "$wholeplace", "reals[$index]", "bd"],
    "sum": ["+", "-", "*", "/", "%", "+", "-", "*"],
    "bits": ["&", "|", "^", "<<", ">>", ">>>"],
    "test": ["z", "(i < j)", "($number $relation $number)", "($number $relation $number)",
             "(!$test)", "($test && $test)", "($test || $test)", "($test ^ $test)", "(z ^= $test)",
             "true", "false", "((Object) $value instanceof $class)", "($test ? $test : $test)",
             "((Object) $value instanceof Integer # && # > $whole)",
             "($text == $text)", "(bi == bj)"],
    "relation": ["<", "<=", ">", ">=", "==", "!="],
    "text": ["t", '"a"', '"a1"', "($text + $whole)", "($whole + $text)", "($text + $test)",
             "($test ? $text : $text)", "(t += $whole)", '("a" + K)', "$object.$method($value)"],
    "statement": ["out($number);", "$place $sum= $number;", "out($test);", "out($text);",
                  "if ($test) { $statement } else { $statement }", "$statement $statement",
                  "for (int # = 0; # < 3; #++) { $statement $inloop $statement }",
                  "{ int # = 0; do { $inloop $statement } while (++# < 2); }",
                  "L#: for (var # : cells) { for (long #x : bytes) { if ($test) continue L#;"
                  " $inloop if ($test) break L#; } out(#); }",
                  "try { $statement $throw } catch ($exception #) { $statement }",
                  "try { $statement $throw } finally { $statement }",
                  "try (Closer # = new Closer($test)) { $throw $statement }"
                  " catch ($exception #e) { out(#e.getSuppressed().length); }",
                  "switch ((int) $whole % 4) { case 0: $statement case -1: $statement break;"
                  " default: $statement case 3: $statement }",
                  'switch ($text) { case "a" -> { $statement } case "a1" -> out(1);'
                  " default -> { $statement } }",
                  "{ final var # = $number; Supplier<Object> #f = () -> #; out(#f.get()); }",
                  "{ var # = $value;"
                  " out(new Object() { String get() { return $set(#); } }.get()); }"],
    "inloop": ["if ($test) continue;", "if ($test) break;", "$throw",
               "try { $inloop $statement } finally { $statement }",
               "try { $inloop } catch ($exception #) { $inloop } finally { $inloop }"],
    "throw": ["if ($test) throw new $exception();", "if ($test) return;"],
    "exception": ["RuntimeException", "IllegalStateException", "ArithmeticException",
                  "IndexOutOfBoundsException", "IllegalArgumentException"],
    "class": ["C0", "C1", "C2", "C3", "I0", "I1", "Number", "String", "Comparable", "Object[]"],
    "object": ["o0", "o1", "new C2()", "new C3()", "((C0) new C3())", "((I0) o3)", "o2", "o3",
               "((I1) o2)", "((C1) o3)"],
    "method": ["m0", "m1"],
    "set": ["f0", "f1", "f2", "kind"],
    "reference": BOXES + ["String", "Object", "Number", "Integer", "String", "C0", "C1", "C2", "I0",
                          "CharSequence", "Comparable<?>", "int[]", "Object[]"],
    "argument": ["$reference", "$reference", "? extends $reference", "? super $reference", "?"],
    "function": ["Runnable", "IntSupplier", "Supplier<$argument>", "Function<$argument, $argument>",
                 "ToIntFunction<$reference>", "Consumer<$argument>", "Supplier<T>",
                 "Function<String, T>", "IntUnaryOperator", "BiFunction<Integer, Integer, T>"],
    "formal": ["$primitive", "$reference", "$reference", "$primitive", "T", "Box<$argument>",
               "Box<T>", "Box", "List<$argument>", "Collection<T>", "$function", "$function",
               "T[]"],
    "generics": ["<T>", "<T>", "<T extends Number>", "<T extends Comparable<T>>", "<T extends C0>"],
    "value": ["$simple", "$simple", "$simple", "same($value)", "either($value, $value)",
              "($test ? $value : $value)", "$boxed.value", "$boxed.get()", "$boxed", "$listed",
              "$listed.get(0)", "($reference) $simple", "open($boxed)", "call(() -> $value)",
              "apply($value, $mapper)", "$boxed.or($value)", "larger($value, $value)",
              "orElse($boxed, $value)", "first($value, $value)", "$boxed.new View().get()",
              "switch (i & 1) { case 0 -> $value; default -> $value; }", "$number"],
    "simple": ["$wholevar", "$wholeliteral", "$real", "t", '"a"', "null", "$object", "z", "bi",
               "bd", "cells", "new String[] {t}", "new StringBuilder()"],
    "boxed": ["box", "new Box<>($simple)", "raw", "wild", "sink", "new Box<>($value)",
              "Box.of($value)", "$boxed.map($mapper)", "new Box<$reference>($simple)",
              "$boxed.flatMap(# -> Box.of(#))", "same($boxed)", "either($boxed, $boxed)",
              "new TextBox()", "$boxed.zip($boxed, (#, #y) -> #y)"],
    "listed": ["List.of(1)", "List.of(t)", "Arrays.asList($value, $value)",
               "new ArrayList<>($listed)", "Collections.singletonList($value)"],
    "mapper": ["# -> #", "# -> 1", "# -> # + 1", "# -> # / 2.0f", "Object::getClass", "Box::new",
               "Box::of", "String::length", "# -> same(#)", "# -> $set(#)", "(Integer #) -> # * 2L",
               "# -> { if (i > 0) return #; return $constant; }", "# -> new Box<>(#)", "Math::abs",
               "Number::intValue", "(Object #) -> $constant", "# -> # == null ? $constant : #"],
    "constant": ["1", '"a"', "2L", "null", "'c'", "new C1()", "0.5"],
    "given": ["$value", "$value", "$value", "$value", "$mapper", "() -> $constant", "() -> say(1)",
              "() -> {}", "C1::new", '"a"::length', "(#, #y) -> #", "Integer::sum"],
    "probe": ["out($set($given));", "out($set($value));", "out($set($given, $given));",
              "out(kind($value));", "out($object.$method($given));",
              "{ $primitive # = $value; out(#); }", "{ var # = $value; out($set(#)); }"],
}

PRELUDE = """import java.util.*;
import java.util.function.*;
public class NAME {
static final int K = 1;
static int field = 5, i = 3, j = -2; static byte b = -7; static short s = 300; static char c = 'x';
static long l = 1L << 40; static float f = 1.5f; static double d = -2.25; static boolean z;
static Integer bi = 100, bj = 100; static Character bc = 'b'; static Long bl = 4L;
static Double bd = 0.5; static String t = "a";
static int[] cells = {1, 2, 3, 4}; static byte[] bytes = {5, -6, 7}; static double[] reals = {1, 2};
static Box<Integer> box = new Box<>(6); static Box raw = new Box<>("r");
static Box<? extends Number> wild = new Box<>(2L); static Box<? super Integer> sink = box;
static C0 o0 = new C1(); static C1 o1 = new C1(); static C2 o2 = new C2(); static C3 o3 = new C3();
static void out(Object x) { System.out.println(x instanceof Double y ? Double.doubleToLongBits(y)
    + "d" : x instanceof Float y ? Float.floatToIntBits(y) + "f" : x instanceof Character y
    ? (int) y + "c" : x instanceof String || x == null ? x : x + x.getClass().getName()); }
static int say(int x) { System.out.println("say " + x); return x; }
static <T> T same(T x) { return x; }
static <T> T either(T x, T y) { return z ? x : y; }
static <T> T first(T... all) { out(all.length); return all[0]; }
static <T extends Comparable<? super T>> T larger(T x, T y) { return x; }
static <T> T open(Box<? extends T> x) { return x.value; }
static <T> T orElse(Box<T> x, T y) { return y; }
static <T> T call(Supplier<T> x) { return x.get(); }
static <A, B> B apply(A x, Function<? super A, B> y) { return y.apply(x); }
static class Closer implements AutoCloseable { final boolean fails; Closer(boolean x) { fails = x; }
  public void close() { say(9); if (fails) throw new IllegalStateException(); } }
static class Box<T> { T value; Box(T x) { value = x; } T get() { return value; }
  T or(T x) { return x; } class View { T get() { return value; } }
  static <U> Box<U> of(U x) { return new Box<>(x); }
  <R> Box<R> map(Function<? super T, ? extends R> x) { return new Box<>(x.apply(value)); }
  <R> Box<R> flatMap(Function<T, Box<R>> x) { return x.apply(value); }
  <U, R> Box<R> zip(Box<U> y, BiFunction<T, U, R> x) { return of(x.apply(value, y.value)); } }
static class TextBox extends Box<String> { TextBox() { super("b"); }
  String or(String x) { return "or"; } }
"""

LOCALS = ("int i = NAME.i, j = NAME.j; long l = NAME.l; double d = NAME.d; byte b = NAME.b; "
          "char c = NAME.c; float f = NAME.f;")


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0

    def expand(self, text: str, depth: int) -> str:
        """A # in a rule's text becomes a fresh name, the same throughout that text."""
        self.names += 1
        text = text.replace("#", f"v{self.names}")

        def choose(match: re.Match[str]) -> str:
            texts = RULES[match[1]]
            is_flat = not any("$" in each for each in texts)
            return self.expand(self.random.choice(texts if depth > 0 or is_flat else texts[:2]),
                               depth - 1)

        return re.sub(r"\$([a-z]+)", choose, text)

    def overloads(self, name: str, prefix: str, count: int, tag: str = "") -> list[str]:
        lines = []
        for _ in range(count):
            shape = self.random.choice(["$formal x"] * 6 + ["$formal x, $formal y"] * 2 + [
                "$primitive... x", "$reference... x", "$formal x, Object... y"])
            formals = self.expand(shape, 4)
            generics = self.expand("$generics ", 1) if re.search(r"\bT\b", formals) else ""
            lines.append(f'{prefix} {generics}String {name}({formals}) '
                         f'{{ return "{tag}{generics}{formals}"; }}')
        return lines

    def hierarchy(self) -> list[str]:
        """Overriding meets overloading, as the classes draw their methods from one pool."""
        pick = self.random.choice
        pool = ["Object x", "U x", "int x", "long x", "Integer x", "String x", "C0 x", "Number x"]
        argument = pick(["Integer", "String", "Object", "C0"])
        heads = ["interface I0", "interface I1 extends I0", "static class G<U>",
                 f"static class C0 extends G<{argument}> implements I0",
                 "static class C1 extends C0",
                 f"static class C2 extends {pick(['C0', 'C1'])} implements I1",
                 f"static class C3 extends {pick(['C1', 'C2'])}"]
        lines = []
        for head in heads:
            name = re.findall(r"[ICG]\d?", head)[0]
            is_interface = name[0] == "I"
            lines += [head + " {", f"int n = say({self.random.randrange(9)});"]
            if not is_interface:
                lines.append(f'static {{ System.out.println("{name}"); }}')
            for method in RULES["method"]:
                for formal in self.random.sample(pool, 3):
                    formal = formal if name == "G" else formal.replace("U ", argument + " ")
                    more = pick(["", "", f" + super.{method}(x)", " + n", " + kind(x)"])
                    lines.append(f'{"default" if is_interface else "public"} String '
                                 f'{method}({formal}) {{ return "{name} {formal}"{more}; }}')
            lines.append("}")
        return lines

    def program(self, name: str) -> str:
        kinds = NUMBERS + BOXES + ["boolean", "String", "Object", "Number", "C0", "C1", "Object[]"]
        lines = [f'static String kind({kind} x) {{ return "{kind}"; }}' for kind in kinds]
        for overloaded in RULES["set"][:3]:
            lines += self.overloads(overloaded, "static", self.random.randint(3, 9))
            lines.append(f'static String {overloaded}(Object... x) {{ return "any"; }}')
        lines += self.hierarchy()
        cases = [f"{LOCALS} {self.expand('$statement $statement', self.random.randint(3, 6))} "
                 "out(i + j + l + b + c); out(d + f);" for _ in range(25)]
        cases += [self.expand("$probe", self.random.randint(3, 6)) for _ in range(150)]
        self.random.shuffle(cases)
        lines.append("static void run(Runnable x) { try { x.run(); } catch (RuntimeException e) "
                     "{ out(e.getClass().getName()); } }")
        lines.append("public static void main(String[] args) {")
        lines += [f'say({index}); run(() -> {{ {case} }}); t = "a";'
                  for index, case in enumerate(cases)]
        return (PRELUDE + "\n".join(lines) + "\n}\n}\n").replace("NAME", name)


def program(seed: int, name: str) -> str:
    return Generator(seed).program(name)
