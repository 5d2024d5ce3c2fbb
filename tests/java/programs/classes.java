import static java.lang.Math.max;

import java.util.function.Supplier;

public class classes {
  static int say(String text) {
    System.out.println(text);
    return 1;
  }

  interface Marked { int MARK = say("Marked"); }

  interface Greeter {
    int ONCE = say("Greeter");
    default String greet() { return "hello " + name(); }
    String name();
    static Greeter of(String name) { return () -> name; }
  }

  interface Loud extends Greeter {
    default String greet() { return Greeter.super.greet() + "!"; }
  }

  static class Base {
    static final int CONSTANT = 4;
    static int count = say("Base");
    int hidden = 1;
    { say("Base block"); }
    Base() { say("Base sees " + describe()); }
    String describe() { return "base"; }
    private String secret() { return "base secret"; }
    String reveal() { return secret(); }
    static String kind() { return "base kind"; }
  }

  static class Derived extends Base implements Marked, Greeter, Loud, Cloneable {
    static { say("Derived"); }
    int hidden = 2;
    final int fixed = 9;
    Derived() { this(say("argument")); say("Derived()"); }
    Derived(int unused) { say("Derived(int) " + hidden + super.hidden); }
    String describe() { return "derived " + hidden + fixed; }
    String secret() { return "derived secret"; }
    public String name() { return super.describe(); }
    static String kind() { return "derived kind"; }
    public Derived clone() throws CloneNotSupportedException { return (Derived) super.clone(); }
  }

  static class Broken { static int value = 1 / (Base.count - 1); }

  enum Operation implements Supplier<String> {
    ADD("+") { int apply(int a, int b) { return a + b; } },
    MAX { int bias = 1; int apply(int a, int b) { return max(a, b) + bias; } };

    final String sign;
    Operation() { this("?"); }
    Operation(String sign) { this.sign = sign + ordinal(); }
    abstract int apply(int a, int b);
    public String get() { return sign; }
  }

  record Pair<A>(A first, double second, char... rest) {
    Pair {
      second = Math.abs(second);
    }
    public String toString() { return first + "/" + second + "/" + rest.length; }
  }

  record Point(int x, long y, String label, float weight) {
    Point(int both) { this(both, both, null, Float.NaN); }
  }

  sealed interface Shape permits Square {}
  static non-sealed class Square implements Shape {}

  int level = 10;

  class Inner {
    int level = classes.this.level + 1;
    class Innermost { int sum() { return level + classes.this.level; } }
  }

  class Child extends Inner { int twice() { return 2 * level; } }
  static class Adopted extends Inner { Adopted(classes owner) { owner.super(); } }

  Supplier<String> capture(int given) {
    double scale = given / 2.0;
    class Counter {
      int left;
      Counter(int left) { this.left = left + given; }
      String run() { return left > given ? new Counter(left - given - 1).run() + "." : "" + scale + level; }
    }
    class Named extends Counter {
      Named() { super(2); }
    }
    return () -> new Object() {
      String prefix = "<" + given;
      public String toString() {
        Supplier<Counter> make = Named::new;
        return prefix + make.get().run();
      }
    }.toString();
  }

  public static void main(String[] args) throws Exception {
    say("constant " + Derived.CONSTANT);
    say("inherited " + Derived.count);
    Derived derived = new Derived();
    Base base = derived;
    say(base.hidden + " " + derived.hidden + " " + base.reveal() + " " + base.kind() + " " + derived.greet());
    say(Greeter.of("you").greet() + (derived.clone() != derived) + Derived.MARK);
    for (int round = 0; round < 2; round++) {
      try {
        say("" + Broken.value);
      } catch (Error e) {
        say(e.getClass().getName() + (round == 0 ? e.getCause() : e.getMessage()));
      }
    }
    for (Operation operation : Operation.values()) {
      say(operation + operation.get() + operation.apply(2, 3) + operation.getClass().getName());
    }
    say("" + Operation.valueOf("MAX").compareTo(Operation.ADD) + (Operation.values() != Operation.values()));
    say(new Pair<>("a", -2, 'x', 'y') + " " + new Pair<>(1, 0).first().compareTo(2));
    say(new Point(3) + " " + new Point(3).equals(new Point(3)) + new Point(1, 2, "p", 0).hashCode());

    classes outer = new classes();
    Inner inner = outer.new Inner();
    outer.level = 20;
    say(inner.new Innermost().sum() + " " + outer.new Child().twice() + " " + new Adopted(outer).level);
    say(outer.capture(3).get() + (new Square() instanceof Shape));
    var counter = new Object() { int value; void add() { value++; } };
    counter.add();
    say(counter.value + counter.getClass().getName() + Inner.class.getName());
  }
}
