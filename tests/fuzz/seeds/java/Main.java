import java.util.*;
import java.util.function.*;

public class Main {
  enum Mode { UP { int step() { return 1; } }, DOWN; int step() { return -1; } }
  record Floor(int number, String name) {}
  interface Named<T extends Comparable<T>> { T name(); default int rank(T other) { return name().compareTo(other); } }
  class Door implements Named<String> { public String name() { return "door" + height; } }

  static final long LIMIT = 0x10L << 2;
  static List<Floor> floors = new ArrayList<>();
  static double chance = Math.random() * 4 - 1;
  int height;

  static <A, B> B apply(Function<? super A, B> function, A... values) { return function.apply(values[0]); }

  public static void main(String[] args) {
    int[][] grid = {{1, 2}, new int[3]};
    Named<String> door = new Main().new Door();
    search:
    for (int[] row : grid) {
      for (int i = 0; i < row.length; i++) {
        try {
          row[i] += (int) chance / Mode.values()[i].step();
        } catch (ArithmeticException | IndexOutOfBoundsException e) {
          break search;
        } finally {
          floors.add(new Floor(i, 'f' + "" + door.rank("x")));
        }
      }
    }
    Object last = apply(floor -> floor.name(), floors.get(0));
    Supplier<Object> later = new Supplier<>() { public Object get() { return last; } };
    var size = switch (floors.size()) { case 0, 1 -> 1.5f; default -> { yield LIMIT; } };
    if (later.get() instanceof String text && chance < size) floors.sort(Comparator.comparing(Floor::number));
  }
}
