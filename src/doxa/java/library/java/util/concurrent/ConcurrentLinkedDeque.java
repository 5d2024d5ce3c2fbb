package java.util.concurrent;

import doxa.util.ConcurrentDeque;
import java.io.Serializable;
import java.util.Collection;

public class ConcurrentLinkedDeque<E> extends ConcurrentDeque<E> implements Serializable {
  public ConcurrentLinkedDeque() {}

  public ConcurrentLinkedDeque(Collection<? extends E> items) {
    addAll(items);
  }
}
