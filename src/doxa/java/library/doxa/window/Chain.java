package doxa.window;

/** A list of listeners that never changes. Null is the empty one. */
public final class Chain<T> {
  public final T listener;
  public final Chain<T> next;

  private Chain(T listener, Chain<T> next) {
    this.listener = listener;
    this.next = next;
  }

  /** Swing tells the newest listener first. */
  public static <T> Chain<T> before(Chain<T> all, T added) {
    return added == null ? all : new Chain<>(added, all);
  }

  /** AWT tells it last. */
  public static <T> Chain<T> after(Chain<T> all, T added) {
    return all == null ? before(all, added) : new Chain<>(all.listener, after(all.next, added));
  }

  public static <T> Chain<T> without(Chain<T> all, T removed) {
    if (all == null) {
      return null;
    }
    return all.listener == removed
        ? all.next
        : new Chain<>(all.listener, without(all.next, removed));
  }
}
