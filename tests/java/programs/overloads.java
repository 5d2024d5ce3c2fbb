import java.util.*;
import java.util.function.*;

public class overloads {
  static String f(int x) { return "int"; }
  static String f(long x) { return "long"; }
  static String f(double x) { return "double"; }
  static String f(Integer x) { return "Integer"; }
  static String f(Number x) { return "Number"; }
  static String f(Object x) { return "Object"; }
  static String f(CharSequence x) { return "CharSequence"; }
  static String f(int... x) { return "int..." + x.length; }
  static String f(String x, Object... rest) { return "String, ..." + rest.getClass().getSimpleName(); }

  static String g(List<String> x) { return "List<String>"; }
  static String g(Collection<Integer> x) { return "Collection<Integer>"; }

  static String h(Runnable x) { return "Runnable"; }
  static String h(Supplier<String> x) { return "Supplier"; }
  static String h(IntSupplier x) { return "IntSupplier"; }

  static String k(Function<String, Integer> x) { return "Function"; }
  static String k(ToIntFunction<String> x) { return "ToIntFunction"; }

  static <T> T same(T value) { return value; }
  static <T> T call(Supplier<T> supplier) { return supplier.get(); }
  static <T> T orElse(Box<T> box, T other) { return other; }
  static <T> T second(T first, T second) { return second; }
  static <T> String pack(T... values) { return values.getClass().getSimpleName(); }
  static <T> String erased(T value) { return f(value); }
  static <T extends Number & Comparable<T>> String bounded(T value) { return f(value) + value.compareTo(value); }
  static <A, B, C> Function<A, C> chain(Function<A, B> first, Function<? super B, ? extends C> then) {
    return x -> then.apply(first.apply(x));
  }

  static class Box<T> {
    T value;
    Box(T value) { this.value = value; }
    String put(T other) { return "Box.put"; }
    <R> Box<R> map(Function<? super T, ? extends R> function) { return new Box<>(function.apply(value)); }
    T get() { return value; }
    class Both<U> { Both(U second) {} T first() { return value; } }
    class View { T get() { return value; } }
  }

  static class TextBox extends Box<String> implements Supplier<CharSequence> {
    TextBox() { super("text"); }
    String put(String other) { return "TextBox.put" + f(new View().get()); }
    String put(Integer other) { return "overload"; }
    public String get() { return value; }
  }

  interface Sink<T> { String put(T value); }
  static class Plain { public String put(String value) { return "inherited"; } }
  static class Joined extends Plain implements Sink<String> {}

  static void show(Object... values) { System.out.println(Arrays.asList(values)); }

  public static void main(String[] args) {
    show(f('a'), f((byte) 1), f(1L), f(1f), f(Integer.valueOf(1)), f(Long.valueOf(1)), f(true), f(), f(1, 2));
    show(f("a"), f("a", 1), f("a", new String[0]), f(new int[3]), f(Character.valueOf('c')));
    show(f(same(1)), f(second(1, 2.0)), f(second("a", new StringBuilder())), f(second(1, "a")), erased(1), bounded(2));
    show(f(args.length > 0 ? 1 : 2L), f(args.length > 0 ? 1 : null), f(args.length > 0 ? "a" : 1));
    show(g(new ArrayList<String>()), g(new ArrayList<Integer>()), g(List.of(1)), g(Set.of()));
    show(h(() -> {}), h(() -> "a"), h(() -> 1), h(() -> "a".trim()), h("a"::length), h(() -> { return 1; }));
    show(k(String::length), k((String s) -> s.length()), k((String s) -> Integer.valueOf(s)));
    show(pack(1, 2), pack(1, 2.0), pack("a"), pack(), pack(new int[0]));

    Box<Integer> number = new Box<>(7);
    number.value /= 2;
    number.value++;
    long widened = same(3);
    show(number.value / 3, number.map(x -> x / 3).value, number.map(x -> x / 3.0).value, widened, same('a') + 1);
    show(f(number.map(x -> "" + x).value), f(number.new View().get()), number.map(Box::new).value.value + 1);
    Box<? extends Number> wild = number;
    Box raw = number;
    show(f(wild.value), f(raw.value), f(chain((String s) -> s.length(), n -> n * 2L).apply("ab")));

    float narrower = same(number.map(x -> x).get());
    show(f(call(() -> 1L)), f(orElse(raw, 2)), f(wild.map(x -> same(x)).get()), narrower);
    show(f(args.length > 0 ? 1.5 : switch (args.length) { default -> 1; }), f(number.new Both<>(1L).first()));

    Box<String> text = new TextBox();
    Sink<String> sink = new Joined();
    show(text.put("a"), new TextBox().put(1), sink.put("a"), ((Supplier<?>) text).get());
    try {
      ((Box) text).put(1);
    } catch (ClassCastException e) {
      show("bridge");
    }

    List<Integer> numbers = new ArrayList<>(List.of(5, 1, 0, 3));
    numbers.remove(1);
    numbers.remove((Integer) 0);
    List<Map.Entry<String, Integer>> entries = new ArrayList<>(List.of(Map.entry("b", 1), Map.entry("a", 1), Map.entry("c", 2)));
    entries.sort(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey));
    Map<Integer, List<String>> groups = new TreeMap<>(Comparator.comparing(n -> -n));
    entries.forEach(entry -> groups.computeIfAbsent(entry.getValue(), key -> new ArrayList<>()).add(entry.getKey()));
    IntFunction<int[]> make = int[]::new;
    BinaryOperator<Long> larger = Math::max;
    Function<Integer, Function<Integer, Integer>> curried = a -> b -> a - b;
    Comparator<String> order = new Comparator<>() {
      public int compare(String a, String b) { return a.length() - b.length(); }
    };
    show(numbers, groups, make.apply(2).length, larger.apply(1L, 2L), curried.apply(5).apply(3), order.compare("aa", "b"));
  }
}
