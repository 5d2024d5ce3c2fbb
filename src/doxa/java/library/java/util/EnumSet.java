package java.util;

import doxa.lang.Model;
import doxa.util.AnyOrder;
import java.io.Serializable;

public abstract class EnumSet<E extends Enum<E>>
    extends AbstractSet<E> implements Cloneable, Serializable {
  private final Class<E> type;
  private long bits;

  private EnumSet(Class<E> type) {
    this.type = type;
  }

  public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
    if (type.getEnumConstants().length > Long.SIZE) {
      throw Model.unsupported("an EnumSet or EnumMap of more than 64 constants");
    }
    return new EnumSet<E>(type) {};
  }

  public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
    return EnumSet.<E>complementOf(EnumSet.<E>noneOf(type));
  }

  public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> other) {
    EnumSet<E> set = other.clone();
    int count = set.type.getEnumConstants().length;
    set.bits = count == 0 ? 0 : ~set.bits & -1L >>> -count;
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
    EnumSet<E> set = EnumSet.<E>noneOf(first.getDeclaringClass());
    set.add(first);
    for (E item : rest) {
      set.add(item);
    }
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
    if (from.compareTo(to) > 0) {
      throw new IllegalArgumentException(from + " > " + to);
    }
    EnumSet<E> set = EnumSet.<E>noneOf(from.getDeclaringClass());
    set.bits = (2L << to.ordinal()) - (1L << from.ordinal());
    return set;
  }

  public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> other) {
    if (other instanceof EnumSet) {
      return ((EnumSet<E>) other).clone();
    }
    if (other.isEmpty()) {
      throw new IllegalArgumentException("Collection is empty");
    }
    EnumSet<E> set = EnumSet.<E>noneOf(AnyOrder.<E>iterator(other).next().getDeclaringClass());
    set.addAll(other);
    return set;
  }

  public EnumSet<E> clone() {
    EnumSet<E> copy = EnumSet.<E>noneOf(type);
    copy.bits = bits;
    return copy;
  }

  public int size() {
    return Long.bitCount(bits);
  }

  public boolean isEmpty() {
    return bits == 0;
  }

  public boolean contains(Object item) {
    return (bits & bitOf(item)) != 0;
  }

  public boolean add(E item) {
    if (!type.isInstance(Objects.requireNonNull(item))) {
      throw Model.unsupported("a constant of another enum in an EnumSet or EnumMap");
    }
    return become(bits | bitOf(item));
  }

  public boolean addAll(Collection<? extends E> other) {
    long before = bits;
    for (Iterator<E> items = AnyOrder.<E>iterator((Collection<E>) other); items.hasNext();) {
      add(items.next());
    }
    return bits != before;
  }

  public boolean remove(Object item) {
    return become(bits & ~bitOf(item));
  }

  public void clear() {
    bits = 0;
  }

  /** It goes through the set as it was when it began. */
  public Iterator<E> iterator() {
    return new Iterator<E>() {
      private long unseen = bits;
      private E last;

      public boolean hasNext() {
        return unseen != 0;
      }

      public E next() {
        if (unseen == 0) {
          throw new NoSuchElementException();
        }
        last = constants()[Long.numberOfTrailingZeros(unseen)];
        unseen &= unseen - 1;
        return last;
      }

      public void remove() {
        if (last == null) {
          throw new IllegalStateException();
        }
        EnumSet.this.remove(last);
        last = null;
      }
    };
  }

  final E[] constants() {
    return type.getEnumConstants();
  }

  private long bitOf(Object item) {
    return type.isInstance(item) ? 1L << ((Enum<?>) item).ordinal() : 0;
  }

  private boolean become(long next) {
    boolean changed = next != bits;
    bits = next;
    return changed;
  }
}
