package java.util;

public interface Queue<E> extends Collection<E> {
  boolean offer(E item);

  boolean remove(Object item);

  E remove();

  E poll();

  E element();

  E peek();
}
