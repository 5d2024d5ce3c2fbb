package java.util.concurrent;

import doxa.util.BoundedQueue;
import java.util.Collection;

public class LinkedBlockingQueue<E> extends BoundedQueue<E> {
  public LinkedBlockingQueue() {
    this(Integer.MAX_VALUE);
  }

  public LinkedBlockingQueue(int capacity) {
    super(capacity);
  }

  public LinkedBlockingQueue(Collection<? extends E> items) {
    this();
    addAll(items);
  }
}
