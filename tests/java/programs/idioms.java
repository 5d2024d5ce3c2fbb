import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import static java.util.stream.Collectors.*;
import static java.lang.System.out;
import java.util.Map.Entry;
public class idioms<E extends Comparable<E>> implements Iterable<E> {
  static abstract class Animal<S extends Animal<S>> { abstract S self(); S twice() { return self().self(); } protected int legs = 4; static int n; }
  static class Dog extends Animal<Dog> { Dog self() { return this; } String bark() { return "w" + legs; } }
  interface A { int X = p("A.X"); default String m() { return "A"; } private int q() { return 1; } }
  interface B extends A { default String m() { return "B" + A.super.m(); } }
  interface F extends A { void go(); }
  static int p(String s) { out.println(s); return 1; }
  private Node head;
  private class Node { E v; Node next; Node(E v, Node n) { this.v = v; next = n; } }
  void add(E e) { head = new Node(e, head); }
  public Iterator<E> iterator() { return new Iterator<>() { Node at = head; public boolean hasNext() { return at != null; } public E next() { E v = at.v; at = at.next; return v; } }; }
  record R(String n, int age) implements Comparable<R> { static int made; R { made++; } public int compareTo(R o) { return age - o.age; } }
  enum E1 { A, B; static final Map<String, E1> M = new HashMap<>(); static { for (E1 e : values()) M.put(e.name().toLowerCase(), e); } }
  static <T extends Exception> void sneak(Exception e) throws T { throw (T) e; }
  static int arr()[] { return new int[]{1}; }
  static class P { int x = 1; P() { show(); } void show() { } }
  static class Q extends P { Q(int k) { this(() -> k + 1); } Q(IntSupplier s) { super(); out.println(s.getAsInt()); } }
  class I2 extends P { I2() { } void show() { out.println("outer " + (head != null)); } }
  static class Cyc { static int a = Cyc2.b + 1; } static class Cyc2 { static int b = Cyc.a + 1; }
  static boolean sw(int k) { int y; if (k > 0 ? (y = 1) > 0 : false) return y > 0; return false; }
  public static void main(String[] args) {
    F f = () -> {}; p("made"); 
    out.println(new Dog().twice().bark());
    idioms<R> t = new idioms<>(); t.add(new R("a", 3)); t.add(new R("bb", 2)); t.add(new R("cc", 3));
    for (R r : t) out.println(r.age() + 1);
    t.new I2(); new Q(4);
    List<R> l = new ArrayList<>(); t.forEach(l::add);
    out.println("" + l.stream().collect(groupingBy(R::age, TreeMap::new, mapping(r -> r.n().length() / 2, toList()))));
    out.println(l.stream().sorted(Comparator.comparing(R::n).thenComparingInt(r -> r.age).reversed()).map(R::n).collect(joining(",")));
    out.println(l.stream().collect(toMap(R::n, Function.identity(), (x, y) -> x, TreeMap::new)).firstEntry().getValue().age / 2);
    out.println(l.stream().flatMap(r -> Stream.of(r.age, r.n.length())).reduce(0, Integer::sum) / 4);
    out.println(l.stream().collect(partitioningBy(r -> r.age > 2, counting())).get(true) / 3);
    out.println("" + IntStream.range(0, 4).boxed().collect(collectingAndThen(toList(), x -> x.size() / 3.0 > 1)));
    out.println(Optional.of(3).map(x -> x * 1L).orElseGet(() -> 0L) << 40);
    Map<String, Integer> m = new TreeMap<>(); m.merge("a", 1, Integer::sum); m.compute("a", (k, v) -> v == null ? 0 : v + 1);
    for (Entry<String, ? extends Number> e : m.entrySet()) out.println(e.getValue().intValue() + e.getKey());
    out.println(m.entrySet().stream().max(Entry.comparingByValue()).get().getValue() + 'a');
    out.println(E1.M.get("b")); out.println(Cyc.a + " " + Cyc2.b); out.println(sw(1));
    try { idioms.<RuntimeException>sneak(new java.io.IOException("x")); } catch (Exception e) { out.println(e); }
    int i = 0, z[] = {1}, w; i = i++ + z[i - 1]++; long big = 1; big <<= 65; i >>>= 1L; out.println(i + " " + big + arr()[0]);
    char c = 'a'; c += 1; out.println(c); out.println(c + 1); out.println((Object) (true ? c : 0)); out.println(-(-5) - -3 + (i) - 1 + (int) +2.5);
    Object o = (Runnable & java.io.Serializable) () -> p("run"); ((Runnable) o).run();
    int yield = 2, record = 3, var = 4, sealed = 5; record++; var += yield; out.println(yield + record + var + sealed);
    out.println(i < record == var > sealed); out.println(i < record ? var >> 1 : var >>> 1);
    interface L { int v(); } enum LE { Z } record LR(int v) implements L { } out.println(new LR(3).v() + "" + LE.Z);
    Supplier<Supplier<String>> ss = () -> "abc"::toUpperCase; out.println(ss.get().get());
    BiFunction<String, Integer, Character> ch = String::charAt; out.println(ch.apply("xy", 1));
    Function<Integer, int[][]> mk = int[][]::new; out.println(mk.apply(2).length);
    Supplier<List<String>> sl = ArrayList<String>::new; out.println(sl.get());
    Function<Object[], List<Object>> va = Arrays::asList; out.println(va.apply(new Object[]{1, 2}));
    Long L1 = 5L; out.println(L1.equals(5) + " " + (L1 == 5) + (double) L1 + (long) (Object) L1);
    Integer sw = 2; switch (sw) { case 1 + 1: out.println("two"); } Character cc = 'q'; switch (cc) { case 'q' -> out.println("q"); default -> {} }
    Byte bb = 1; Short sh = 'a'; final int K = 10; byte kb = K; float fl = 1L << 62; out.println(bb + sh + kb + " " + (long) fl);
    out.println(new idioms<String>() {{ add("in"); }}.iterator().next().length());
    out.println(String.class.getName() == "java.lang.String"); out.println(int[].class.getName() + new Object(){}.getClass().getName());
  }
}
