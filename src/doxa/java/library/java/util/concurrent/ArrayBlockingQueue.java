package java.util.concurrent;

import doxa.util.BoundedQueue;

public class ArrayBlockingQueue<E> extends BoundedQueue<E> {
  public ArrayBlockingQueue(int capacity) {
    super(capacity);
  }

  public ArrayBlockingQueue(int capacity, boolean isFair) {
    super(capacity);
  }
}
