package ajpf.util;

import java.util.ArrayList;
import java.util.Collection;

/** A list in which an element that is added without an index goes to its place in the order. */
public class VerifyList<K extends Comparable<? super K>> extends ArrayList<K> {
  public VerifyList() {}

  @Override
  public boolean add(K element) {
    int place = 0;
    while (place < size() && element.compareTo(get(place)) > 0) {
      place++;
    }
    add(place, element);
    return true;
  }

  @Override
  public boolean addAll(Collection<? extends K> elements) {
    putAll(elements);
    return true;
  }

  public void put(K element) {
    add(element);
  }

  public void putAll(Collection<? extends K> elements) {
    for (K element : elements) {
      add(element);
    }
  }
}
