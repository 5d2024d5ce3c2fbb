package java.util;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;

public class BitSet implements Cloneable, Serializable {
  /** Its last word is never 0, so that equal sets are equal states. */
  private long[] words = new long[0];

  public BitSet() {}

  public BitSet(int size) {
    if (size < 0) {
      throw new NegativeArraySizeException("nbits < 0: " + size);
    }
  }

  private static int checked(int index, String name) {
    if (index < 0) {
      throw new IndexOutOfBoundsException(name + " < 0: " + index);
    }
    return index;
  }

  private static void checkRange(int from, int to) {
    if (checked(from, "fromIndex") > checked(to, "toIndex")) {
      throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
    }
  }

  private long word(int index) {
    return index < words.length ? words[index] : 0;
  }

  private void setWord(int index, long bits) {
    if (bits == word(index)) {
      return;
    }
    if (index >= words.length) {
      words = Arrays.copyOf(words, index + 1);
    }
    words[index] = bits;
    int used = words.length;
    while (used > 0 && words[used - 1] == 0) {
      used--;
    }
    if (used < words.length) {
      words = Arrays.copyOf(words, used);
    }
  }

  public boolean get(int index) {
    return (word(checked(index, "bitIndex") >> 6) & 1L << index) != 0;
  }

  public void set(int index) {
    set(index, true);
  }

  public void set(int index, boolean value) {
    if (get(index) != value) {
      setWord(index >> 6, word(index >> 6) ^ 1L << index);
    }
  }

  public void set(int from, int to) {
    set(from, to, true);
  }

  public void set(int from, int to, boolean value) {
    checkRange(from, to);
    for (int i = from; i < to; i++) {
      set(i, value);
    }
  }

  public void clear() {
    words = new long[0];
  }

  public void clear(int index) {
    set(index, false);
  }

  public void clear(int from, int to) {
    set(from, to, false);
  }

  public void flip(int index) {
    set(index, !get(index));
  }

  public void flip(int from, int to) {
    checkRange(from, to);
    for (int i = from; i < to; i++) {
      flip(i);
    }
  }

  public boolean isEmpty() {
    return words.length == 0;
  }

  public int length() {
    int length = 64 * words.length;
    while (length > 0 && !get(length - 1)) {
      length--;
    }
    return length;
  }

  public int cardinality() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  public int nextSetBit(int from) {
    for (int i = checked(from, "fromIndex"); i < 64 * words.length; i++) {
      if (get(i)) {
        return i;
      }
    }
    return -1;
  }

  public int nextClearBit(int from) {
    int index = checked(from, "fromIndex");
    while (get(index)) {
      index++;
    }
    return index;
  }

  private void combine(BitSet other, LongBinaryOperator operator) {
    for (int i = Math.max(words.length, other.words.length) - 1; i >= 0; i--) {
      setWord(i, operator.applyAsLong(word(i), other.word(i)));
    }
  }

  public void and(BitSet other) {
    combine(other, (long a, long b) -> a & b);
  }

  public void andNot(BitSet other) {
    combine(other, (long a, long b) -> a & ~b);
  }

  public void or(BitSet other) {
    combine(other, (long a, long b) -> a | b);
  }

  public void xor(BitSet other) {
    combine(other, (long a, long b) -> a ^ b);
  }

  public boolean intersects(BitSet other) {
    BitSet common = (BitSet) clone();
    common.and(other);
    return !common.isEmpty();
  }

  public Object clone() {
    BitSet copy = new BitSet();
    copy.words = words.clone();
    return copy;
  }

  public boolean equals(Object other) {
    return other instanceof BitSet && Arrays.equals(words, ((BitSet) other).words);
  }

  public int hashCode() {
    long hash = 1234;
    for (int i = 0; i < words.length; i++) {
      hash ^= words[i] * (i + 1);
    }
    return (int) (hash >> 32 ^ hash);
  }

  public String toString() {
    StringJoiner out = new StringJoiner(", ", "{", "}");
    for (int i = nextSetBit(0); i >= 0; i = nextSetBit(i + 1)) {
      out.add(String.valueOf(i));
    }
    return out.toString();
  }
}
