package java.util;

import doxa.util.AnyOrder;
import doxa.util.Slots;

public abstract class AbstractCollection<E> implements Collection<E> {
  protected AbstractCollection() {}

  public abstract Iterator<E> iterator();

  public abstract int size();

  public boolean isEmpty() {
    return size() == 0;
  }

  public boolean contains(Object item) {
    for (Object own : this) {
      if (item == null ? own == null : item.equals(own)) {
        return true;
      }
    }
    return false;
  }

  public Object[] toArray() {
    Object[] items = new Object[size()];
    int count = 0;
    for (Object item : this) {
      if (count == items.length) {
        items = Slots.fitted(items, count + 1);
      }
      items[count++] = item;
    }
    return count == items.length ? items : Slots.copy(items, count);
  }

  public <T> T[] toArray(T[] target) {
    Object[] items = new Object[Slots.LEAST];
    int count = 0;
    for (Object item : this) {
      items = Slots.with(items, count, count, item);
      count++;
    }
    return Slots.into(items, count, target);
  }

  public boolean add(E item) {
    throw new UnsupportedOperationException();
  }

  public boolean remove(Object item) {
    for (Iterator<E> items = iterator(); items.hasNext();) {
      if (item == null ? items.next() == null : item.equals(items.next())) {
        items.remove();
        return true;
      }
    }
    return false;
  }

  public boolean containsAll(Collection<?> other) {
    for (Iterator<?> items = AnyOrder.iterator(other); items.hasNext();) {
      if (!contains(items.next())) {
        return false;
      }
    }
    return true;
  }

  public boolean addAll(Collection<? extends E> other) {
    boolean changed = false;
    for (E item : other) {
      changed |= add(item);
    }
    return changed;
  }

  public boolean removeAll(Collection<?> other) {
    return removeBy(other, true);
  }

  public boolean retainAll(Collection<?> other) {
    return removeBy(other, false);
  }

  private boolean removeBy(Collection<?> other, boolean isMember) {
    Objects.requireNonNull(other);
    boolean changed = false;
    Object[] open = AnyOrder.items(this);
    if (open != null && this instanceof Set) {
      for (Object item : open) {
        if (other.contains(item) == isMember) {
          changed |= remove(item);
        }
      }
      return changed;
    }
    for (Iterator<E> items = iterator(); items.hasNext();) {
      if (other.contains(items.next()) == isMember) {
        items.remove();
        changed = true;
      }
    }
    return changed;
  }

  public void clear() {
    for (Iterator<E> items = iterator(); items.hasNext();) {
      items.next();
      items.remove();
    }
  }

  public String toString() {
    Iterator<E> items = iterator();
    if (!items.hasNext()) {
      return "[]";
    }
    StringBuilder out = new StringBuilder();
    String before = "[";
    while (items.hasNext()) {
      Object item = items.next();
      out.append(before).append(item == this ? "(this Collection)" : String.valueOf(item));
      before = ", ";
    }
    return out.append(']').toString();
  }
}
