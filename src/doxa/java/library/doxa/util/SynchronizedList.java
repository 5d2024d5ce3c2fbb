package doxa.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.UnaryOperator;

public class SynchronizedList<E> extends SynchronizedCollection<E> implements List<E> {
  public SynchronizedList(List<E> inner, Object whole) {
    super(inner, whole);
  }

  private List<E> list() {
    return (List<E>) inner;
  }

  public ListIterator<E> listIterator() {
    return list().listIterator();
  }

  public ListIterator<E> listIterator(int index) {
    return list().listIterator(index);
  }

  public boolean equals(Object other) {
    synchronized (lock) {
      return other == this || inner.equals(other);
    }
  }

  public int hashCode() {
    synchronized (lock) {
      return inner.hashCode();
    }
  }

  public E get(int index) {
    synchronized (lock) {
      return list().get(index);
    }
  }

  public E set(int index, E item) {
    synchronized (lock) {
      return list().set(index, item);
    }
  }

  public void add(int index, E item) {
    synchronized (lock) {
      list().add(index, item);
    }
  }

  public E remove(int index) {
    synchronized (lock) {
      return list().remove(index);
    }
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    synchronized (lock) {
      return list().addAll(index, other);
    }
  }

  public int indexOf(Object item) {
    synchronized (lock) {
      return list().indexOf(item);
    }
  }

  public int lastIndexOf(Object item) {
    synchronized (lock) {
      return list().lastIndexOf(item);
    }
  }

  public List<E> subList(int from, int to) {
    synchronized (lock) {
      return new SynchronizedList<E>(list().subList(from, to), lock);
    }
  }

  public void replaceAll(UnaryOperator<E> change) {
    synchronized (lock) {
      list().replaceAll(change);
    }
  }

  public void sort(Comparator<? super E> order) {
    synchronized (lock) {
      list().sort(order);
    }
  }
}
