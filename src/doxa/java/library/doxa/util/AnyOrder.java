package doxa.util;

import doxa.lang.Model;
import java.util.Collection;
import java.util.Iterator;

/** A collection whose order may be open. What does not depend on that order need not choose one. */
public interface AnyOrder {
  /** Null if the order is not open. */
  Object[] itemsIfOrderIsOpen();

  static Object[] items(Collection<?> items) {
    return items instanceof AnyOrder && !Model.isUsers(items)
        ? ((AnyOrder) items).itemsIfOrderIsOpen()
        : null;
  }

  static <E> Iterator<E> iterator(Collection<E> items) {
    Object[] open = items(items);
    return open == null ? items.iterator() : new ArrayIterator<E>(open);
  }
}
