package java.util.concurrent;

import doxa.lang.Threads;
import java.util.Collection;
import java.util.Objects;
import java.util.Queue;

public interface BlockingQueue<E> extends Queue<E> {
  int remainingCapacity();

  default void put(E item) throws InterruptedException {
    Objects.requireNonNull(item);
    Threads.block(() -> remainingCapacity() > 0, Threads.FOREVER);
    offer(item);
  }

  boolean offer(E item);

  default boolean offer(E item, long limit, TimeUnit unit) throws InterruptedException {
    Objects.requireNonNull(item);
    return Threads.block(() -> remainingCapacity() > 0, unit.toLimit(limit)) && offer(item);
  }

  default E take() throws InterruptedException {
    Threads.block(() -> !isEmpty(), Threads.FOREVER);
    return poll();
  }

  E poll();

  default E poll(long limit, TimeUnit unit) throws InterruptedException {
    return Threads.block(() -> !isEmpty(), unit.toLimit(limit)) ? poll() : null;
  }

  default int drainTo(Collection<? super E> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  default int drainTo(Collection<? super E> target, int most) {
    if (Objects.requireNonNull(target) == this) {
      throw new IllegalArgumentException();
    }
    int moved = 0;
    for (; moved < most && !isEmpty(); moved++) {
      target.add(poll());
    }
    return moved;
  }
}
