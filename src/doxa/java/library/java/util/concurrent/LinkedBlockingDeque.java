package java.util.concurrent;

import doxa.util.ConcurrentDeque;
import java.io.Serializable;

public class LinkedBlockingDeque<E> extends ConcurrentDeque<E>
    implements BlockingDeque<E>, Serializable {
  private final int capacity;

  public LinkedBlockingDeque() {
    this(Integer.MAX_VALUE);
  }

  public LinkedBlockingDeque(int capacity) {
    if (capacity <= 0) {
      throw new IllegalArgumentException();
    }
    this.capacity = capacity;
  }

  public int remainingCapacity() {
    return capacity - size();
  }

  protected boolean hasRoom() {
    return size() < capacity;
  }
}
