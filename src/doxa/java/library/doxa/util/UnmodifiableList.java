package doxa.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.UnaryOperator;

public class UnmodifiableList<E> extends UnmodifiableCollection<E> implements List<E> {
  public UnmodifiableList(List<? extends E> inner) {
    super(inner);
  }

  private List<E> list() {
    return (List<E>) inner;
  }

  public boolean equals(Object other) {
    return other == this || inner.equals(other);
  }

  public int hashCode() {
    return inner.hashCode();
  }

  public E get(int index) {
    return list().get(index);
  }

  public int indexOf(Object item) {
    return list().indexOf(item);
  }

  public int lastIndexOf(Object item) {
    return list().lastIndexOf(item);
  }

  public List<E> subList(int from, int to) {
    return new UnmodifiableList<E>(list().subList(from, to));
  }

  public ListIterator<E> listIterator() {
    return listIterator(0);
  }

  public ListIterator<E> listIterator(int index) {
    return new Cursor<E>(list().listIterator(index));
  }

  public E set(int index, E item) {
    throw refusal();
  }

  public void add(int index, E item) {
    throw refusal();
  }

  public E remove(int index) {
    throw refusal();
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    throw refusal();
  }

  public void replaceAll(UnaryOperator<E> change) {
    throw refusal();
  }

  public void sort(Comparator<? super E> order) {
    throw refusal();
  }

  public static final class Cursor<E> implements ListIterator<E> {
    private final ListIterator<E> items;

    public Cursor(ListIterator<E> items) {
      this.items = items;
    }

    public boolean hasNext() {
      return items.hasNext();
    }

    public E next() {
      return items.next();
    }

    public boolean hasPrevious() {
      return items.hasPrevious();
    }

    public E previous() {
      return items.previous();
    }

    public int nextIndex() {
      return items.nextIndex();
    }

    public int previousIndex() {
      return items.previousIndex();
    }

    public void remove() {
      throw refusal();
    }

    public void set(E item) {
      throw refusal();
    }

    public void add(E item) {
      throw refusal();
    }
  }
}
