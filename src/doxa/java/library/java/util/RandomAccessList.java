package java.util;

import doxa.util.Orders;
import doxa.util.Slots;
import doxa.util.Stamp;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What ArrayList and Vector share: operations in bulk, which do not go through an iterator. */
abstract class RandomAccessList<E> extends SlotList<E> implements RandomAccess {
  public void forEach(Consumer<? super E> action) {
    new SlotList.Cursor<E>(this, 0).forEachRemaining(action);
  }

  public boolean removeIf(Predicate<? super E> test) {
    Objects.requireNonNull(test);
    Stamp before = currentStamp();
    Object[] tested = items;
    int count = size;
    Object[] kept = new Object[tested.length];
    int left = 0;
    for (int i = 0; i < count; i++) {
      if (!test.test((E) tested[i])) {
        kept[left++] = tested[i];
      }
      if (stamp != before) {
        throw Stamp.doubt();
      }
    }
    if (left < count) {
      items = Slots.fitted(kept, left);
      size = left;
      stamp = null;
    }
    return left < count;
  }

  public void replaceAll(UnaryOperator<E> change) {
    Objects.requireNonNull(change);
    Stamp before = currentStamp();
    for (int i = 0; i < size; i++) {
      E item = change.apply((E) items[i]);
      if (stamp != before) {
        throw Stamp.doubt();
      }
      items[i] = item;
    }
    stamp = null;
  }

  public void sort(Comparator<? super E> order) {
    Stamp before = currentStamp();
    Orders.sort(items, 0, size, order);
    if (stamp != before) {
      throw Stamp.doubt();
    }
    stamp = null;
  }

  public void trimToSize() {
    stamp = null;
  }

  public void ensureCapacity(int capacity) {
    if (capacity > size && stamp != null) {
      stamp.isDoubtful = true;
      stamp = null;
    }
  }

  static void checkCapacity(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }
  }
}
