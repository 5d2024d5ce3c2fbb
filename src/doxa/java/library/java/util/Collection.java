package java.util;

import doxa.util.Pipeline;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

public interface Collection<E> extends Iterable<E> {
  int size();

  boolean isEmpty();

  boolean contains(Object item);

  Iterator<E> iterator();

  Object[] toArray();

  <T> T[] toArray(T[] target);

  default<T> T[] toArray(IntFunction<T[]> maker) {
    return toArray(maker.apply(0));
  }

  boolean add(E item);

  boolean remove(Object item);

  boolean containsAll(Collection<?> other);

  boolean addAll(Collection<? extends E> other);

  boolean removeAll(Collection<?> other);

  boolean retainAll(Collection<?> other);

  void clear();

  default boolean removeIf(Predicate<? super E> test) {
    Objects.requireNonNull(test);
    boolean changed = false;
    for (Iterator<E> items = iterator(); items.hasNext();) {
      if (test.test(items.next())) {
        items.remove();
        changed = true;
      }
    }
    return changed;
  }

  default Stream<E> stream() {
    return Pipeline.<E>of(this);
  }
}
