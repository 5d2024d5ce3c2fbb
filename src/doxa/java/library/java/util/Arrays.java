package java.util;

import doxa.lang.Model;
import doxa.util.ArrayIterator;
import doxa.util.Orders;
import doxa.util.Pipeline;
import doxa.util.Slots;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

public final class Arrays {
  private Arrays() {}

  public static <T> List<T> asList(T... items) {
    return new View<T>(Objects.requireNonNull(items));
  }

  private static void checkRange(int length, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    if (from < 0 || to > length) {
      throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }
  }

  private static Object copy(Object array, int length, int from, int to) {
    if (to - from < 0) {
      throw new IllegalArgumentException(from + " > " + to);
    }
    Object copy = doxa.lang.Arrays.resized(doxa.lang.Arrays.resized(array, 0), to - from);
    System.arraycopy(array, from, copy, 0, Math.min(length - from, to - from));
    return copy;
  }

  private static Object resized(Object array, int length) {
    if (length < 0) {
      throw new NegativeArraySizeException(String.valueOf(length));
    }
    return doxa.lang.Arrays.resized(Objects.requireNonNull(array), length);
  }

  /** The elements of any array, which then compare, hash and print as their boxes do. */
  private static Object[] boxed(Object array) {
    if (array == null || array instanceof Object[]) {
      return (Object[]) array;
    }
    Object[] boxes = new Object[Model.arrayLength(array)];
    for (int i = 0; i < boxes.length; i++) {
      boxes[i] = Model.arrayElement(array, i);
    }
    return boxes;
  }

  private static Object[] sortedBoxes(Object array, int from, int to) {
    Object[] boxes = boxed(array);
    sort(boxes, from, to);
    return boxes;
  }

  private static boolean isArray(Object item) {
    return item != null && Model.arrayLength(item) >= 0;
  }

  public static String deepToString(Object[] items) {
    return items == null ? "null" : deepText(items, new ArrayList<Object>());
  }

  private static String deepText(Object item, List<Object> outer) {
    if (!isArray(item)) {
      return String.valueOf(item);
    }
    if (outer.contains(item)) {
      return "[...]";
    }
    outer.add(item);
    Object[] parts = boxed(item);
    String[] texts = new String[parts.length];
    for (int i = 0; i < parts.length; i++) {
      texts[i] = deepText(parts[i], outer);
    }
    outer.remove(item);
    return toString(texts);
  }

  public static int deepHashCode(Object[] items) {
    if (items == null) {
      return 0;
    }
    int hash = 1;
    for (Object item : items) {
      hash = hash * 31 + (isArray(item) ? deepHashCode(boxed(item)) : Objects.hashCode(item));
    }
    return hash;
  }

  public static boolean deepEquals(Object[] a, Object[] b) {
    if (a == b || a == null || b == null || a.length != b.length) {
      return a == b;
    }
    for (int i = 0; i < a.length; i++) {
      boolean areAlike = isArray(a[i]) && b[i] != null
          && (a[i].getClass() == b[i].getClass()
              || a[i] instanceof Object[] && b[i] instanceof Object[]);
      if (areAlike ? !deepEquals(boxed(a[i]), boxed(b[i])) : !Objects.equals(a[i], b[i])) {
        return false;
      }
    }
    return true;
  }

  public static <T> void setAll(T[] items, IntFunction<? extends T> maker) {
    Objects.requireNonNull(maker);
    for (int i = 0; i < items.length; i++) {
      items[i] = maker.apply(i);
    }
  }

  public static void setAll(int[] items, IntUnaryOperator maker) {
    Objects.requireNonNull(maker);
    for (int i = 0; i < items.length; i++) {
      items[i] = maker.applyAsInt(i);
    }
  }

  public static String toString(Object[] items) {
    if (items == null) {
      return "null";
    }
    StringBuilder out = new StringBuilder("[");
    for (int i = 0; i < items.length; i++) {
      out.append(i == 0 ? "" : ", ").append(items[i]);
    }
    return out.append(']').toString();
  }

  public static String toString(boolean[] items) {
    return toString(boxed(items));
  }

  public static String toString(byte[] items) {
    return toString(boxed(items));
  }

  public static String toString(char[] items) {
    return toString(boxed(items));
  }

  public static String toString(short[] items) {
    return toString(boxed(items));
  }

  public static String toString(int[] items) {
    return toString(boxed(items));
  }

  public static String toString(long[] items) {
    return toString(boxed(items));
  }

  public static String toString(float[] items) {
    return toString(boxed(items));
  }

  public static String toString(double[] items) {
    return toString(boxed(items));
  }

  public static int hashCode(Object[] items) {
    return Objects.hash(items);
  }

  public static int hashCode(boolean[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(byte[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(char[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(short[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(int[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(long[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(float[] items) {
    return hashCode(boxed(items));
  }

  public static int hashCode(double[] items) {
    return hashCode(boxed(items));
  }

  public static boolean equals(Object[] a, Object[] b) {
    if (a == b || a == null || b == null || a.length != b.length) {
      return a == b;
    }
    for (int i = 0; i < a.length; i++) {
      if (!Objects.equals(a[i], b[i])) {
        return false;
      }
    }
    return true;
  }

  public static boolean equals(int[] a, int[] b) {
    if (a == b || a == null || b == null || a.length != b.length) {
      return a == b;
    }
    for (int i = 0; i < a.length; i++) {
      if (a[i] != b[i]) {
        return false;
      }
    }
    return true;
  }

  public static boolean equals(boolean[] a, boolean[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(byte[] a, byte[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(char[] a, char[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(short[] a, short[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(long[] a, long[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(float[] a, float[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static boolean equals(double[] a, double[] b) {
    return equals(boxed(a), boxed(b));
  }

  public static void fill(Object[] items, Object value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(Object[] items, int from, int to, Object value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(boolean[] items, boolean value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(boolean[] items, int from, int to, boolean value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(byte[] items, byte value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(byte[] items, int from, int to, byte value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(char[] items, char value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(char[] items, int from, int to, char value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(short[] items, short value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(short[] items, int from, int to, short value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(int[] items, int value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(int[] items, int from, int to, int value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(long[] items, long value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(long[] items, int from, int to, long value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(float[] items, float value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(float[] items, int from, int to, float value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static void fill(double[] items, double value) {
    fill(items, 0, items.length, value);
  }

  public static void fill(double[] items, int from, int to, double value) {
    checkRange(items.length, from, to);
    for (int i = from; i < to; i++) {
      items[i] = value;
    }
  }

  public static <T> T[] copyOf(T[] items, int length) {
    return (T[]) resized(items, length);
  }

  public static boolean[] copyOf(boolean[] items, int length) {
    return (boolean[]) resized(items, length);
  }

  public static byte[] copyOf(byte[] items, int length) {
    return (byte[]) resized(items, length);
  }

  public static char[] copyOf(char[] items, int length) {
    return (char[]) resized(items, length);
  }

  public static short[] copyOf(short[] items, int length) {
    return (short[]) resized(items, length);
  }

  public static int[] copyOf(int[] items, int length) {
    return (int[]) resized(items, length);
  }

  public static long[] copyOf(long[] items, int length) {
    return (long[]) resized(items, length);
  }

  public static float[] copyOf(float[] items, int length) {
    return (float[]) resized(items, length);
  }

  public static double[] copyOf(double[] items, int length) {
    return (double[]) resized(items, length);
  }

  public static <T> T[] copyOfRange(T[] items, int from, int to) {
    return (T[]) copy(items, items.length, from, to);
  }

  public static boolean[] copyOfRange(boolean[] items, int from, int to) {
    return (boolean[]) copy(items, items.length, from, to);
  }

  public static byte[] copyOfRange(byte[] items, int from, int to) {
    return (byte[]) copy(items, items.length, from, to);
  }

  public static char[] copyOfRange(char[] items, int from, int to) {
    return (char[]) copy(items, items.length, from, to);
  }

  public static short[] copyOfRange(short[] items, int from, int to) {
    return (short[]) copy(items, items.length, from, to);
  }

  public static int[] copyOfRange(int[] items, int from, int to) {
    return (int[]) copy(items, items.length, from, to);
  }

  public static long[] copyOfRange(long[] items, int from, int to) {
    return (long[]) copy(items, items.length, from, to);
  }

  public static float[] copyOfRange(float[] items, int from, int to) {
    return (float[]) copy(items, items.length, from, to);
  }

  public static double[] copyOfRange(double[] items, int from, int to) {
    return (double[]) copy(items, items.length, from, to);
  }

  public static void sort(Object[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(Object[] items, int from, int to) {
    Arrays.<Object>sort(items, from, to, null);
  }

  public static <T> void sort(T[] items, Comparator<? super T> order) {
    Orders.sort(items, 0, items.length, order);
  }

  public static <T> void sort(T[] items, int from, int to, Comparator<? super T> order) {
    checkRange(items.length, from, to);
    Orders.sort(items, from, to, order);
  }

  public static void sort(byte[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(byte[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Byte) boxes[i];
    }
  }

  public static void sort(char[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(char[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Character) boxes[i];
    }
  }

  public static void sort(short[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(short[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Short) boxes[i];
    }
  }

  public static void sort(int[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(int[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Integer) boxes[i];
    }
  }

  public static void sort(long[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(long[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Long) boxes[i];
    }
  }

  public static void sort(float[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(float[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Float) boxes[i];
    }
  }

  public static void sort(double[] items) {
    sort(items, 0, items.length);
  }

  public static void sort(double[] items, int from, int to) {
    Object[] boxes = sortedBoxes(items, from, to);
    for (int i = from; i < to; i++) {
      items[i] = (Double) boxes[i];
    }
  }

  public static int binarySearch(Object[] items, Object key) {
    return Arrays.<Object>binarySearch(items, key, null);
  }

  public static <T> int binarySearch(T[] items, T key, Comparator<? super T> order) {
    return Collections.<T>binarySearch(new View<T>(items), key, order);
  }

  public static int binarySearch(byte[] items, byte key) {
    return binarySearch(boxed(items), Byte.valueOf(key));
  }

  public static int binarySearch(char[] items, char key) {
    return binarySearch(boxed(items), Character.valueOf(key));
  }

  public static int binarySearch(short[] items, short key) {
    return binarySearch(boxed(items), Short.valueOf(key));
  }

  public static int binarySearch(int[] items, int key) {
    return binarySearch(boxed(items), Integer.valueOf(key));
  }

  public static int binarySearch(long[] items, long key) {
    return binarySearch(boxed(items), Long.valueOf(key));
  }

  public static int binarySearch(float[] items, float key) {
    return binarySearch(boxed(items), Float.valueOf(key));
  }

  public static int binarySearch(double[] items, double key) {
    return binarySearch(boxed(items), Double.valueOf(key));
  }

  public static <T> Stream<T> stream(T[] items) {
    return Pipeline.<T>ofArray(items);
  }

  public static IntStream stream(int[] items) {
    return IntStream.of(items);
  }

  public static LongStream stream(long[] items) {
    return LongStream.of(items);
  }

  public static DoubleStream stream(double[] items) {
    return DoubleStream.of(items);
  }

  private static final class View<T> extends AbstractList<T> implements RandomAccess {
    private final T[] items;

    View(T[] items) {
      this.items = items;
    }

    public int size() {
      return items.length;
    }

    public T get(int index) {
      return items[index];
    }

    public T set(int index, T item) {
      T old = items[index];
      items[index] = item;
      return old;
    }

    public Object[] toArray() {
      return Slots.copy(items, items.length);
    }

    public Iterator<T> iterator() {
      return new ArrayIterator<T>(items);
    }

    public void sort(Comparator<? super T> order) {
      Orders.sort(items, 0, items.length, order);
    }
  }
}
