package ajpf.util;

import doxa.lang.Model;
import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.SortedSet;

/** It keeps its elements in order, but unlike a TreeSet it finds them with equals(). */
public class VerifySet<K extends Comparable<? super K>> extends AbstractSet<K>
    implements SortedSet<K> {
  private final VerifyList<K> elements = new VerifyList<K>();

  public VerifySet() {}

  @Override
  public int size() {
    return elements.size();
  }

  @Override
  public boolean add(K element) {
    return !elements.contains(element) && elements.add(element);
  }

  @Override
  public boolean contains(Object element) {
    return elements.contains(element);
  }

  @Override
  public boolean remove(Object element) {
    return elements.remove(element);
  }

  @Override
  public void clear() {
    elements.clear();
  }

  @Override
  public Iterator<K> iterator() {
    return elements.iterator();
  }

  @Override
  public int hashCode() {
    return elements.hashCode();
  }

  @Override
  public Comparator<? super K> comparator() {
    return null;
  }

  @Override
  public K first() {
    return elements.get(0);
  }

  @Override
  public K last() {
    return elements.get(size() - 1);
  }

  @Override
  public SortedSet<K> headSet(K end) {
    throw Model.unsupported("the method ajpf.util.VerifySet.headSet");
  }

  @Override
  public SortedSet<K> tailSet(K start) {
    throw Model.unsupported("the method ajpf.util.VerifySet.tailSet");
  }

  @Override
  public SortedSet<K> subSet(K start, K end) {
    throw Model.unsupported("the method ajpf.util.VerifySet.subSet");
  }
}
