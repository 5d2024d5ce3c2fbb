package doxa.util;

import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

public class UnmodifiableCollection<E> implements Collection<E>, AnyOrder {
  final Collection<E> inner;

  public UnmodifiableCollection(Collection<? extends E> inner) {
    this.inner = (Collection<E>) Objects.requireNonNull(inner);
  }

  static RuntimeException refusal() {
    return new UnsupportedOperationException();
  }

  /** What the outside gets to see of an item. */
  E shown(E item) {
    return item;
  }

  private Object[] allShown(Object[] items) {
    for (int i = 0; items != null && i < items.length; i++) {
      items[i] = shown((E) items[i]);
    }
    return items;
  }

  public int size() {
    return inner.size();
  }

  public boolean isEmpty() {
    return inner.isEmpty();
  }

  public boolean contains(Object item) {
    return inner.contains(item);
  }

  public boolean containsAll(Collection<?> other) {
    return inner.containsAll(other);
  }

  public Object[] toArray() {
    return allShown(inner.toArray());
  }

  public <T> T[] toArray(T[] target) {
    Object[] items = toArray();
    return Slots.into(items, items.length, target);
  }

  public Object[] itemsIfOrderIsOpen() {
    return allShown(AnyOrder.items(inner));
  }

  public String toString() {
    return inner.toString();
  }

  public void forEach(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    inner.forEach((E item) -> action.accept(shown(item)));
  }

  public Iterator<E> iterator() {
    Iterator<E> items = inner.iterator();
    return new Iterator<E>() {
      public boolean hasNext() {
        return items.hasNext();
      }

      public E next() {
        return shown(items.next());
      }

      public void remove() {
        throw refusal();
      }
    };
  }

  public boolean add(E item) {
    throw refusal();
  }

  public boolean addAll(Collection<? extends E> other) {
    throw refusal();
  }

  public boolean remove(Object item) {
    throw refusal();
  }

  public boolean removeAll(Collection<?> other) {
    throw refusal();
  }

  public boolean removeIf(Predicate<? super E> test) {
    throw refusal();
  }

  public boolean retainAll(Collection<?> other) {
    throw refusal();
  }

  public void clear() {
    throw refusal();
  }
}
