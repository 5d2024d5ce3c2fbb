package java.util;

import doxa.lang.Model;
import doxa.util.AnyOrder;
import doxa.util.HashMapTable;
import doxa.util.LinkedTable;
import doxa.util.Table;
import java.io.Serializable;

public class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable, AnyOrder {
  private Table<E, Object> table;

  public HashSet() {
    table = new HashMapTable<E, Object>().started();
  }

  public HashSet(int capacity) {
    this(capacity, 0.75f);
  }

  public HashSet(int capacity, float loadFactor) {
    table = new HashMapTable<E, Object>(capacity, loadFactor).started();
  }

  public HashSet(Collection<? extends E> other) {
    this(Math.max((int) (other.size() / 0.75f) + 1, 16));
    addAll(other);
  }

  HashSet(LinkedTable<E, Object> table, boolean isLinked) {
    this.table = table;
  }

  public int size() {
    return table.size;
  }

  public boolean isEmpty() {
    return table.size == 0;
  }

  public boolean contains(Object item) {
    return table.hasKey(item);
  }

  public boolean add(E item) {
    return table.addKey(item);
  }

  public boolean addAll(Collection<? extends E> other) {
    if (Model.isUsers(this)) {
      return super.addAll(other);
    }
    int before = table.size;
    for (Iterator<E> items = table.toAdd((Collection<E>) other, Table.KEYS); items.hasNext();) {
      table.addKey(items.next());
    }
    return table.size > before;
  }

  public boolean remove(Object item) {
    return table.removeKey(item);
  }

  public void clear() {
    table.clear();
  }

  public Iterator<E> iterator() {
    return table.<E>iterator(Table.KEYS);
  }

  public Object[] itemsIfOrderIsOpen() {
    return table.partsIfOrderIsOpen(Table.KEYS);
  }

  public Object clone() {
    try {
      HashSet<E> copy = (HashSet<E>) super.clone();
      copy.table = table.copy();
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
