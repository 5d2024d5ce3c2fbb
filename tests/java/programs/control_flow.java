import java.util.List;

public class control_flow {
  enum Colour { RED, GREEN, BLUE }

  static final StringBuilder log = new StringBuilder();

  static void flush(Object result) {
    System.out.println(result + " " + log);
    log.setLength(0);
  }

  static class Resource implements AutoCloseable {
    final String name;

    Resource(String name) {
      this.name = name;
      log.append("+" + name);
    }

    public void close() {
      log.append("-" + name);
      if (name.equals("bad")) throw new IllegalStateException(name);
    }
  }

  static int returnsBeforeFinally() {
    int value = 1;
    try {
      return value;
    } finally {
      value = 2;
      log.append(value);
    }
  }

  static int finallyOverrides(int mode) {
    for (int round = 0; ; round++) {
      try {
        try {
          if (mode == round) throw new IllegalArgumentException();
          if (round == 2) return -1;
          continue;
        } catch (IllegalStateException wrong) {
          log.append("wrong");
        } finally {
          log.append(round);
          if (mode == 3 && round == 2) throw new IllegalStateException();
        }
      } catch (IllegalArgumentException | IllegalStateException e) {
        log.append(e.getClass().getSimpleName());
        break;
      } finally {
        if (mode == 0) return 7;
      }
    }
    return 0;
  }

  static String classify(Object value) {
    if (value instanceof Integer number && number > 2) return "large " + number;
    if (!(value instanceof String text)) return value instanceof int[] cells ? "" + cells.length : "?";
    return switch (text) {
      case "a", "b" -> "early";
      case "Aa" -> "first";
      case "BB" -> {
        try {
          yield text.substring(5);
        } catch (RuntimeException e) {
          yield "second";
        } finally {
          log.append("f");
        }
      }
      default -> text;
    };
  }

  static void fails(Runnable action) {
    try {
      action.run();
    } catch (NullPointerException e) {
      flush("null");
    } catch (ClassCastException e) {
      flush("cast");
    } catch (RuntimeException e) {
      flush(e);
    }
  }

  public static void main(String[] args) {
    flush(returnsBeforeFinally());
    for (int mode = 0; mode < 5; mode++) flush(finallyOverrides(mode));
    for (Object value : List.of(1, 3, "a", "Aa", "BB", "z", new int[2])) flush(classify(value));

    outer:
    for (int i = 0, j = 9; i < j; i++, j--) {
      int k = 0;
      do {
        if (++k == 2) continue;
        if (k > i) continue outer;
        if (i == 4) break outer;
        log.append(i).append(k).append(' ');
      } while (k < 3);
    }
    block: {
      if (log.length() > 0) break block;
      log.append("never");
    }
    flush("labels");

    for (Colour colour : Colour.values()) {
      switch (colour) {
        case RED:
          int shared;
          log.append("r");
        default:
          shared = 5;
          log.append(shared);
          break;
        case BLUE:
          log.append("b");
      }
      var size = switch (colour) { case RED -> 1; case GREEN -> 2.5; case BLUE -> 'c'; };
      flush(size);
    }

    try (Resource first = new Resource("a"); Resource none = null; var bad = new Resource("bad")) {
      throw new RuntimeException("body");
    } catch (RuntimeException e) {
      flush(e.getMessage() + e.getSuppressed()[0]);
    }
    synchronized (log) {
      assert log == null : "disabled";
    }

    int[][] grid = new int[2][3];
    long[][] ragged = new long[2][];
    Object[] texts = new String[1];
    fails(() -> grid[1][3] = 1);
    fails(() -> log.append(ragged[0].length));
    fails(() -> texts[0] = 1);
    fails(() -> log.append(new int[0][-2].length));
    fails(() -> log.append((Integer[]) texts));
    fails(() -> { throw null; });
    fails(() -> { switch ((String) texts[0]) { default: } });
    int[] copy = grid[0].clone();
    copy[0]++;
    flush(grid[0][0] + " " + copy[0] + (texts instanceof Comparable[]) + grid.getClass().getSimpleName());
  }
}
