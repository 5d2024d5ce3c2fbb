package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.function.Predicate;

public class CopyOnWriteArraySet<E> extends AbstractSet<E> implements Serializable {
  private final CopyOnWriteArrayList<E> items = new CopyOnWriteArrayList<E>();

  public CopyOnWriteArraySet() {}

  public CopyOnWriteArraySet(Collection<? extends E> other) {
    addAll(other);
  }

  public int size() {
    return items.size();
  }

  public boolean add(E item) {
    return !items.contains(item) && items.add(item);
  }

  public boolean remove(Object item) {
    return items.remove(item);
  }

  public boolean removeAll(Collection<?> other) {
    return items.removeAll(other);
  }

  public boolean retainAll(Collection<?> other) {
    return items.retainAll(other);
  }

  public boolean removeIf(Predicate<? super E> test) {
    return items.removeIf(test);
  }

  public void clear() {
    items.clear();
  }

  public Iterator<E> iterator() {
    return items.iterator();
  }
}
