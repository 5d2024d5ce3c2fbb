package java.util;

import doxa.util.ImmutableList;
import doxa.util.Orders;
import java.util.function.UnaryOperator;

public interface List<E> extends Collection<E> {
  E get(int index);

  E set(int index, E item);

  boolean add(E item);

  void add(int index, E item);

  boolean remove(Object item);

  E remove(int index);

  boolean addAll(Collection<? extends E> other);

  boolean addAll(int index, Collection<? extends E> other);

  int indexOf(Object item);

  int lastIndexOf(Object item);

  ListIterator<E> listIterator();

  ListIterator<E> listIterator(int index);

  List<E> subList(int from, int to);

  default void replaceAll(UnaryOperator<E> change) {
    Objects.requireNonNull(change);
    for (ListIterator<E> items = listIterator(); items.hasNext();) {
      items.set(change.apply(items.next()));
    }
  }

  default void sort(Comparator<? super E> order) {
    Object[] sorted = toArray();
    Orders.sort(sorted, 0, sorted.length, order);
    ListIterator<E> items = listIterator();
    for (Object item : sorted) {
      items.next();
      items.set((E) item);
    }
  }

  static <E> List<E> of(E item) {
    return ImmutableList.<E>of(new Object[] {item});
  }

  static <E> List<E> of(E... items) {
    return ImmutableList.<E>of(items);
  }

  static <E> List<E> copyOf(Collection<? extends E> items) {
    return items instanceof ImmutableList && ((ImmutableList<?>) items).isOwnCopy()
        ? (List<E>) items
        : ImmutableList.<E>of(items.toArray());
  }
}
