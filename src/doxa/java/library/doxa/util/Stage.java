package doxa.util;

/** A step of a stream, which is asked for one item at a time. */
abstract class Stage<T> {
  T item;
  /** The step that this one takes its items from as it goes. */
  Stage<?> before;

  /** Whether there is another item. */
  abstract boolean advance();

  /** How many items there will be, or -1 if Java cannot tell without running the stream. */
  long size() {
    return -1;
  }

  /** Called when the rest of the items will not be asked for. */
  void stop() {
    if (before != null) {
      before.stop();
    }
  }

  final boolean give(T next) {
    item = next;
    return true;
  }
}
