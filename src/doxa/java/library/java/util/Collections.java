package java.util;

import doxa.util.AnyOrder;
import doxa.util.Orders;
import doxa.util.SynchronizedCollection;
import doxa.util.SynchronizedList;
import doxa.util.SynchronizedMap;
import doxa.util.SynchronizedSet;
import doxa.util.UnmodifiableCollection;
import doxa.util.UnmodifiableList;
import doxa.util.UnmodifiableMap;
import doxa.util.UnmodifiableSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

public final class Collections {
  private Collections() {}

  public static <T extends Comparable<? super T>> void sort(List<T> list) {
    list.sort(null);
  }

  public static <T> void sort(List<T> list, Comparator<? super T> order) {
    list.sort(order);
  }

  public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
    return search(list, key, null);
  }

  public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
    return search(list, key, order);
  }

  private static int search(List<?> list, Object key, Comparator<?> order) {
    int low = 0;
    int high = list.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int sign = Orders.compare(order, list.get(middle), key);
      if (sign == 0) {
        return middle;
      }
      if (sign < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  public static void swap(List<?> list, int i, int j) {
    List<Object> items = (List<Object>) list;
    items.set(i, items.set(j, items.get(i)));
  }

  public static void reverse(List<?> list) {
    for (int i = 0, j = list.size() - 1; i < j; i++, j--) {
      swap(list, i, j);
    }
  }

  public static void shuffle(List<?> list) {
    shuffle(list, new Random());
  }

  public static void shuffle(List<?> list, Random random) {
    for (int left = list.size(); left > 1; left--) {
      swap(list, left - 1, random.nextInt(left));
    }
  }

  public static void rotate(List<?> list, int distance) {
    Object[] items = list.toArray();
    int shift = items.length == 0 ? 0 : Math.floorMod(distance, items.length);
    for (int i = 0; shift != 0 && i < items.length; i++) {
      ((List<Object>) list).set((i + shift) % items.length, items[i]);
    }
  }

  public static <T> void fill(List<? super T> list, T item) {
    for (int i = 0; i < list.size(); i++) {
      list.set(i, item);
    }
  }

  public static <T> void copy(List<? super T> target, List<? extends T> source) {
    if (source.size() > target.size()) {
      throw new IndexOutOfBoundsException("Source does not fit in dest");
    }
    for (int i = 0; i < source.size(); i++) {
      target.set(i, source.get(i));
    }
  }

  public static <T extends Comparable<? super T>> T min(Collection<? extends T> items) {
    return Collections.<T>extreme(items, null, -1);
  }

  public static <T> T min(Collection<? extends T> items, Comparator<? super T> order) {
    return Collections.<T>extreme(items, order, -1);
  }

  public static <T extends Comparable<? super T>> T max(Collection<? extends T> items) {
    return Collections.<T>extreme(items, null, 1);
  }

  public static <T> T max(Collection<? extends T> items, Comparator<? super T> order) {
    return Collections.<T>extreme(items, order, 1);
  }

  private static <T> T extreme(Collection<? extends T> items, Comparator<?> order, int sign) {
    Iterator<? extends T> rest = items.iterator();
    T best = rest.next();
    while (rest.hasNext()) {
      T item = rest.next();
      if (Integer.signum(Orders.compare(order, item, best)) == sign) {
        best = item;
      }
    }
    return best;
  }

  public static int frequency(Collection<?> items, Object item) {
    int count = 0;
    for (Iterator<?> rest = AnyOrder.iterator(items); rest.hasNext();) {
      if (item == null ? rest.next() == null : item.equals(rest.next())) {
        count++;
      }
    }
    return count;
  }

  public static boolean disjoint(Collection<?> a, Collection<?> b) {
    boolean asksFirst = a instanceof Set || !(b instanceof Set) && a.size() > b.size();
    if (!(a instanceof Set) && !(b instanceof Set) && (a.isEmpty() || b.isEmpty())) {
      return true;
    }
    for (Iterator<?> rest = AnyOrder.iterator((Collection<Object>) (asksFirst ? b : a));
        rest.hasNext();) {
      if (asksFirst ? a.contains(rest.next()) : b.contains(rest.next())) {
        return false;
      }
    }
    return true;
  }

  public static <T> boolean addAll(Collection<? super T> target, T... items) {
    boolean changed = false;
    for (T item : items) {
      changed |= target.add(item);
    }
    return changed;
  }

  public static <T> Comparator<T> reverseOrder() {
    return Orders.<T>reversed(null);
  }

  public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
    return Orders.<T>reversed(order);
  }

  public static <T> ArrayList<T> list(Enumeration<T> items) {
    ArrayList<T> list = new ArrayList<T>();
    while (items.hasMoreElements()) {
      list.add(items.nextElement());
    }
    return list;
  }

  public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
    return items.getClass() == UnmodifiableCollection.class ? (Collection<T>) items
                                                            : new UnmodifiableCollection<T>(items);
  }

  public static <T> List<T> unmodifiableList(List<? extends T> items) {
    return items.getClass() == UnmodifiableList.class ? (List<T>) items
                                                      : new UnmodifiableList<T>(items);
  }

  public static <T> Set<T> unmodifiableSet(Set<? extends T> items) {
    return items.getClass() == UnmodifiableSet.class ? (Set<T>) items
                                                     : new UnmodifiableSet<T>(items);
  }

  public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
    return map.getClass() == UnmodifiableMap.class ? (Map<K, V>) map
                                                   : new UnmodifiableMap<K, V>(map);
  }

  // With one thread, a lock around a collection does nothing.
  public static <T> Collection<T> synchronizedCollection(Collection<T> items) {
    return new SynchronizedCollection<T>(items, null);
  }

  public static <T> List<T> synchronizedList(List<T> items) {
    return new SynchronizedList<T>(items, null);
  }

  public static <T> Set<T> synchronizedSet(Set<T> items) {
    return new SynchronizedSet<T>(items, null);
  }

  public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) {
    return new SynchronizedMap<K, V>(map);
  }

  public static <T> Iterator<T> emptyIterator() {
    return new ArrayList<T>().iterator();
  }

  public static <T> List<T> emptyList() {
    return (List<T>) Empty.LIST;
  }

  public static <T> Set<T> emptySet() {
    return (Set<T>) Empty.SET;
  }

  public static <K, V> Map<K, V> emptyMap() {
    return (Map<K, V>) Empty.MAP;
  }

  public static <T> Set<T> singleton(T item) {
    return new Singleton<T>(item);
  }

  public static <T> List<T> singletonList(T item) {
    return new SingletonList<T>(item);
  }

  public static <K, V> Map<K, V> singletonMap(K key, V value) {
    return new SmallMap<K, V>(
        new Singleton<Map.Entry<K, V>>(new AbstractMap.SimpleImmutableEntry<K, V>(key, value)));
  }

  public static <T> List<T> nCopies(int count, T item) {
    if (count < 0) {
      throw new IllegalArgumentException("List length = " + count);
    }
    return new Copies<T>(count, item) {
      public List<T> subList(int from, int to) {
        SubList.checkRange(from, to, count);
        return Collections.<T>nCopies(to - from, item);
      }
    };
  }

  /** Programs compare these with ==. */
  private static final class Empty {
    static final Object LIST = new EmptyList<Object>();
    static final Object SET = new EmptySet<Object>();
    static final Object MAP = new SmallMap<Object, Object>((Set<Map.Entry<Object, Object>>) SET);
  }

  private static class Copies<T> extends AbstractList<T> implements RandomAccess {
    private final int count;
    private final T item;

    Copies(int count, T item) {
      this.count = count;
      this.item = item;
    }

    public int size() {
      return count;
    }

    public T get(int index) {
      if (index < 0 || index >= count) {
        throw outOfBounds(index, count);
      }
      return item;
    }
  }

  private static final class EmptyList<T> extends AbstractList<T> implements RandomAccess {
    public int size() {
      return 0;
    }

    public T get(int index) {
      throw new IndexOutOfBoundsException("Index: " + index);
    }

    public Iterator<T> iterator() {
      return Collections.<T>emptyIterator();
    }
  }

  private static final class SingletonList<T> extends Copies<T> {
    SingletonList(T item) {
      super(1, item);
    }

    public Iterator<T> iterator() {
      return new Singleton<T>(get(0)).iterator();
    }

    public boolean removeIf(Predicate<? super T> test) {
      throw new UnsupportedOperationException();
    }

    public void replaceAll(UnaryOperator<T> change) {
      throw new UnsupportedOperationException();
    }

    public void sort(Comparator<? super T> order) {}
  }

  private static final class EmptySet<T> extends AbstractSet<T> {
    public int size() {
      return 0;
    }

    public Iterator<T> iterator() {
      return Collections.<T>emptyIterator();
    }
  }

  private static final class Singleton<T> extends AbstractSet<T> {
    private final T item;

    Singleton(T item) {
      this.item = item;
    }

    public int size() {
      return 1;
    }

    public Iterator<T> iterator() {
      return new UnmodifiableCollection<T>(Arrays.<T>asList((T[]) new Object[] {item})).iterator();
    }

    public boolean removeIf(Predicate<? super T> test) {
      throw new UnsupportedOperationException();
    }
  }

  /** The empty map or a singleton. They refuse some changes only if something would change. */
  private static final class SmallMap<K, V> extends AbstractMap<K, V> {
    private final Set<Map.Entry<K, V>> entries;

    SmallMap(Set<Map.Entry<K, V>> entries) {
      this.entries = entries;
    }

    public Set<Map.Entry<K, V>> entrySet() {
      return entries;
    }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
      if (!isEmpty()) {
        throw new UnsupportedOperationException();
      }
      Objects.requireNonNull(change);
    }

    public V putIfAbsent(K key, V value) {
      throw new UnsupportedOperationException();
    }

    public boolean remove(Object key, Object value) {
      throw new UnsupportedOperationException();
    }

    public V replace(K key, V value) {
      throw new UnsupportedOperationException();
    }

    public boolean replace(K key, V expected, V value) {
      throw new UnsupportedOperationException();
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> maker) {
      throw new UnsupportedOperationException();
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
      throw new UnsupportedOperationException();
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
      throw new UnsupportedOperationException();
    }

    public V merge(K key, V given, BiFunction<? super V, ? super V, ? extends V> combine) {
      throw new UnsupportedOperationException();
    }
  }
}
