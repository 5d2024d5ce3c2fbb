package java.lang;

import doxa.util.Pipeline;
import java.util.stream.IntStream;

public interface CharSequence {
  int length();

  char charAt(int index);

  CharSequence subSequence(int start, int end);

  String toString();

  default boolean isEmpty() {
    return length() == 0;
  }

  default IntStream chars() {
    return new IntStream(
        Pipeline.<Integer>indexed(length(), (long index) -> (int) charAt((int) index), false));
  }
}
