package java.util;

import doxa.util.AnyOrder;
import doxa.util.SaltedTable;
import doxa.util.Table;
import doxa.util.TableKeys;
import doxa.util.UnmodifiableSet;

public interface Set<E> extends Collection<E> {
  static <E> Set<E> of(E item) {
    return Set.<E>of((E[]) new Object[] {item});
  }

  static <E> Set<E> of(E... items) {
    Table<E, Object> table = new SaltedTable<E, Object>();
    for (E item : items) {
      if (!table.addKey(item)) {
        throw new IllegalArgumentException("duplicate element: " + item);
      }
    }
    return new UnmodifiableSet<E>(new TableKeys<E>(table));
  }

  static <E> Set<E> copyOf(Collection<? extends E> items) {
    Table<E, Object> table = new SaltedTable<E, Object>();
    for (Iterator<? extends E> rest = AnyOrder.iterator(items); rest.hasNext();) {
      table.addKey(rest.next());
    }
    return new UnmodifiableSet<E>(new TableKeys<E>(table));
  }
}
