package java.util.concurrent;

import doxa.lang.Threads;
import java.util.Deque;
import java.util.Objects;

public interface BlockingDeque<E> extends BlockingQueue<E>, Deque<E> {
  default void putFirst(E item) throws InterruptedException {
    Objects.requireNonNull(item);
    Threads.block(() -> remainingCapacity() > 0, Threads.FOREVER);
    offerFirst(item);
  }

  default void putLast(E item) throws InterruptedException {
    put(item);
  }

  default E takeFirst() throws InterruptedException {
    return take();
  }

  default E takeLast() throws InterruptedException {
    Threads.block(() -> !isEmpty(), Threads.FOREVER);
    return pollLast();
  }
}
