package doxa.util;

/** A step of a stream, which is asked for one item at a time. */
abstract class Stage<T> {
  T item;

  /** Whether there is another item. */
  abstract boolean advance();

  /** How many items there will be, or -1 if Java cannot tell without running the stream. */
  long size() {
    return -1;
  }

  final boolean give(T next) {
    item = next;
    return true;
  }
}
