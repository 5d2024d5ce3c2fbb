package doxa.util;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.function.Consumer;

public class TableKeys<K> extends AbstractSet<K> implements TableView {
  private final Table<K, ?> table;

  public TableKeys(Table<K, ?> table) {
    this.table = table;
  }

  public int size() {
    return table.size;
  }

  public boolean contains(Object key) {
    return table.hasKey(key);
  }

  public boolean remove(Object key) {
    return table.removeKey(key);
  }

  public void clear() {
    table.clear();
  }

  public Iterator<K> iterator() {
    return table.<K>iterator(Table.KEYS);
  }

  public void forEach(Consumer<? super K> action) {
    table.<K>forEach(action, Table.KEYS);
  }

  public boolean isConcurrent() {
    return table instanceof ConcurrentTable;
  }

  public Object[] itemsIfOrderIsOpen() {
    return table.partsIfOrderIsOpen(Table.KEYS);
  }
}
