public class arithmetic {
  static int calls;
  static final int LIMIT = 3 * 4 + 'a';
  static final String NAME = "n" + LIMIT + 1.5 + 'c' + true + 2L + 0.25f;

  static int next() {
    return ++calls;
  }

  static void show(Object... values) {
    for (Object value : values) {
      System.out.print(value + " ");
    }
    System.out.println();
  }

  public static void main(String[] args) {
    int least = Integer.MIN_VALUE, minusOne = -1;
    long longLeast = -9223372036854775808L;
    show(least / minusOne, least % minusOne, -least, longLeast / minusOne, longLeast % minusOne);
    show(-7 / 2, -7 % 2, 7 % -2, 5.5 % -2, -5.5f % 2, 1 / 0.0, 0.0 / 0, -0.0, 0.0 == -0.0);
    show(1 << 33, 1L << 33, minusOne >>> 28, minusOne >> 28, (long) minusOne >>> 65, 1 << 35L);
    show(0x7fff_ffff, 0b101, 017, 0xFFFFFFFF, 0x1.8p1, 1e-3, .5f, 1d, 4.9e-324, 1.4e-45f, 09.5);
    double huge = 1e30, nan = Double.NaN, zero = 0;
    show((int) huge, (long) -huge, (int) nan, (byte) huge, (int) (char) -huge, (short) 1e5, -zero);
    show(nan < 1, nan >= 1, !(nan < 1), nan != nan, (float) 16777217, 16777217 == 16777216f);
    show((long) (float) 9007199791611905L, (double) 0.1f, (int) 'a' + 1, (char) ('a' + 1), +'a');

    byte small = 127;
    small += 1;
    small >>>= 1;
    char letter = 'a';
    letter *= 1.01;
    short half = 10;
    half /= 0.3;
    Integer boxed = 127;
    Integer before = boxed++;
    Character next = 'x';
    next++;
    show(small, letter, half, boxed, before, next, before == (Integer) 127, boxed == (Integer) 128);

    int x = 1;
    x = x++ + ++x * (x = 5) - x--;
    x += x += 2;
    int[] cells = {0, 0, 0, 0};
    cells[next()] += next();
    int at = 0;
    cells[at] = at = 3;
    cells[at--] = at--;
    show(x, cells[0], cells[1], cells[3], at, calls);

    boolean no = calls < 0;
    Integer none = null;
    show(no ? 1 : 'a', no ? x : 'a', no ? 1.0 : 1, no ? null : 0, no ? small : half, no ? 0 : small);
    show(no ? (Integer) 1 : (Double) 2.0, no ? "s" : 2, !no ? none : null, no | true ^ no & true);
    try {
      show(no ? 0 : none);
    } catch (NullPointerException e) {
      show("unboxed null");
    }
    try {
      show(1 / (x - x));
    } catch (ArithmeticException e) {
      show(e.getMessage());
    }

    String text = null;
    text += null;
    text += 1 + 2 + "3" + 4 + 5 + (char) 65 + 1.0f;
    final String same = "ab";
    String computed = "a";
    computed += "b";
    Object anything = 1;
    anything += "!";
    show(text, NAME, NAME == "n1091.5ctrue20.25", same + "" == "ab", computed == "ab", anything);
    show(computed.intern() == "ab", new String("ab") == "ab", (text + 1).intern() == (text + 1).intern());
    int \u0061bc = 3, caf\u00e9 = 4;
    show(abc + café, "\101\t\"\\\s\0".length(), '\u005c'', "\uD83D\uDE00".length(), "\\u0041");
    System.out.print("""
        one "two" \
        three\s
          four\tfive  
        """);
  }
}
