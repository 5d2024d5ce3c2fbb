package java.util.concurrent;

import doxa.lang.Atomic;
import doxa.lang.Model;
import doxa.util.Slots;
import doxa.util.Stamp;
import doxa.util.UnmodifiableList;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Each change makes a new array, and an iterator keeps the one that it began with. */
public class CopyOnWriteArrayList<E>
    extends AbstractList<E> implements RandomAccess, Serializable, Cloneable {
  private Object[] items = new Object[0];

  public CopyOnWriteArrayList() {}

  public CopyOnWriteArrayList(Collection<? extends E> other) {
    insert(0, other.toArray());
  }

  public CopyOnWriteArrayList(E[] other) {
    insert(0, other);
  }

  public int size() {
    return items.length;
  }

  public E get(int index) {
    return (E) items[index];
  }

  public E set(int index, E item) {
    E old = (E) items[index];
    items = items.clone();
    items[index] = item;
    return old;
  }

  public boolean add(E item) {
    return insert(items.length, new Object[] {item});
  }

  public void add(int index, E item) {
    insert(position(index), new Object[] {item});
  }

  public boolean addIfAbsent(E item) {
    return !contains(item) && insert(items.length, new Object[] {item});
  }

  public boolean addAll(Collection<? extends E> other) {
    return insert(items.length, other.toArray());
  }

  public boolean addAll(int index, Collection<? extends E> other) {
    Object[] added = other.toArray();
    return insert(position(index), added);
  }

  public E remove(int index) {
    E old = (E) items[index];
    Object[] rest = Slots.copy(items, items.length - 1);
    System.copyArray(items, index + 1, rest, index, rest.length - index);
    items = rest;
    return old;
  }

  public boolean remove(Object item) {
    int index = indexOf(item);
    if (index >= 0) {
      remove(index);
    }
    return index >= 0;
  }

  public boolean removeAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return removeIf((E item) -> other.contains(item));
  }

  public boolean retainAll(Collection<?> other) {
    Objects.requireNonNull(other);
    return removeIf((E item) -> !other.contains(item));
  }

  @Atomic
  public boolean removeIf(Predicate<? super E> test) {
    int before = items.length;
    change((List<E> copy) -> copy.removeIf(test));
    return items.length < before;
  }

  @Atomic
  public void replaceAll(UnaryOperator<E> operator) {
    change((List<E> copy) -> copy.replaceAll(operator));
  }

  @Atomic
  public void sort(Comparator<? super E> order) {
    change((List<E> copy) -> copy.sort(order));
  }

  public void clear() {
    items = new Object[0];
  }

  public boolean contains(Object item) {
    return indexOf(item) >= 0;
  }

  public int indexOf(Object item) {
    return Slots.indexOf(items, 0, items.length, item);
  }

  public Object[] toArray() {
    return items.clone();
  }

  public Iterator<E> iterator() {
    return listIterator(0);
  }

  public ListIterator<E> listIterator(int index) {
    return new UnmodifiableList.Cursor<E>(copy().listIterator(position(index)));
  }

  public List<E> subList(int from, int to) {
    throw Model.unsupported("CopyOnWriteArrayList.subList");
  }

  public Object clone() {
    try {
      return super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private List<E> copy() {
    return new ArrayList<E>(java.util.Arrays.<E>asList((E[]) items));
  }

  private void change(Consumer<List<E>> action) {
    Object[] before = items;
    List<E> copy = copy();
    action.accept(copy);
    if (items != before) {
      throw Stamp.doubt();
    }
    items = copy.toArray();
  }

  private int position(int index) {
    if (index < 0 || index > items.length) {
      throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + items.length);
    }
    return index;
  }

  private boolean insert(int index, Object[] added) {
    Object[] all = new Object[items.length + added.length];
    System.copyArray(items, 0, all, 0, index);
    System.copyArray(added, 0, all, index, added.length);
    System.copyArray(items, index, all, index + added.length, items.length - index);
    items = all;
    return added.length > 0;
  }
}
