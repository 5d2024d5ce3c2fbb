import java.util.*;
import java.util.function.*;

public class patterns {
  sealed interface Shape permits Dot, Line, Mark {}
  record Dot(int x, double y) implements Shape {}
  record Line(Dot from, Shape to) implements Shape {}
  enum Mark implements Shape { START, END }
  record Pair<A, B>(A first, B second) {}
  record Empty() {}

  static String name = "field";

  static String kind(Object value) {
    return switch (value) {
      case null -> "null";
      case Integer n when n > 3 && n < 9 -> "big " + n;
      case Integer n -> "int " + (n + 1);
      case String name when name.isEmpty() -> "empty";
      case int[] cells -> "cells " + cells.length;
      case List<?> all -> { Supplier<Integer> size = () -> all.size(); yield "list " + size.get(); }
      case Empty() -> "nothing";
      default -> name;
    };
  }

  static double length(Shape shape) {
    switch (shape) {
      case Dot(int x, var y): return x + y;
      case Line(Dot(var x, var y), Dot to) when to.x() > x: return to.x() - x;
      case Line(Dot from, Shape to): return from == null || to == null ? -1 : -2;
      case Mark.START:
      case Mark.END: return 0;
    }
  }

  static void fall(String word, Mark mark) {
    switch (word) {
      case "a", "b": System.out.print("ab ");
      case "c": System.out.print("c "); break;
      case null, default: System.out.print("other ");
    }
    switch (mark) {
      case null -> System.out.println("no mark");
      case START -> System.out.println("start");
      case Mark other -> System.out.println(other);
    }
  }

  public static void main(String[] args) {
    for (Object each : new Object[] {null, 5, 1, "", "x", new int[2], List.of(1), new Empty()}) {
      System.out.println(kind(each));
    }
    Dot dot = new Dot(1, 0.5);
    for (Shape each : new Shape[] {dot, new Line(dot, new Dot(4, 0)), new Line(dot, dot),
                                   new Line(null, null), Mark.END, null}) {
      try {
        System.out.println(length(each));
      } catch (NullPointerException e) {
        System.out.println("thrown");
      }
    }
    fall("a", null);
    fall("c", Mark.START);
    fall(null, Mark.END);
    Pair<String, Object> pair = new Pair<>("left", new Pair<>(1, null));
    if (pair instanceof Pair(var text, Pair(Integer n, Object none)) && text.length() > n) {
      System.out.println(text + n + none);
    }
    System.out.println(pair.second() instanceof Pair<?, ?>(Integer n, String none));
  }
}
