package java.util.concurrent;

import doxa.util.Stamp;
import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Its iterators go on through changes, one item ahead. */
public class ConcurrentLinkedQueue<E> extends AbstractQueue<E> implements Serializable {
  private final Link<E> head = new Link<E>();
  private Link<E> tail = head;
  private int size;

  public ConcurrentLinkedQueue() {}

  public ConcurrentLinkedQueue(Collection<? extends E> other) {
    appendAll(other);
  }

  public int size() {
    return size;
  }

  public boolean offer(E item) {
    append(Objects.requireNonNull(item));
    return true;
  }

  public boolean addAll(Collection<? extends E> other) {
    if (other == this) {
      throw new IllegalArgumentException();
    }
    return appendAll(other);
  }

  public E peek() {
    return size == 0 ? null : head.next.item;
  }

  public E poll() {
    return size == 0 ? null : unlink(head.next);
  }

  public void clear() {
    while (size > 0) {
      unlink(head.next);
    }
  }

  public boolean removeIf(Predicate<? super E> test) {
    Objects.requireNonNull(test);
    boolean changed = false;
    for (Link<E> link = head.next; link != null; link = after(link)) {
      if (test.test(link.item)) {
        changed |= unlink(link) != null;
      }
    }
    return changed;
  }

  public void forEach(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    int expected = size;
    for (Link<E> link = head.next; link != null; link = link.next) {
      Link<E> last = tail;
      action.accept(link.item);
      if (size != expected || tail != last) {
        throw Stamp.doubt();
      }
    }
  }

  public Iterator<E> iterator() {
    return new Iterator<E>() {
      private Link<E> following = head.next;
      private E item = following == null ? null : following.item;
      private Link<E> last;

      public boolean hasNext() {
        return following != null;
      }

      public E next() {
        if (following == null) {
          throw new NoSuchElementException();
        }
        E given = item;
        last = following;
        following = after(following);
        item = following == null ? null : following.item;
        return given;
      }

      public void remove() {
        if (last == null) {
          throw new IllegalStateException();
        }
        unlink(last);
        last = null;
      }
    };
  }

  private void append(E item) {
    tail.next = new Link<E>();
    tail = tail.next;
    tail.item = item;
    size++;
  }

  private boolean appendAll(Collection<? extends E> other) {
    List<E> items = new ArrayList<E>();
    for (E item : other) {
      items.add(Objects.requireNonNull(item));
    }
    for (E item : items) {
      append(item);
    }
    return !items.isEmpty();
  }

  private Link<E> after(Link<E> link) {
    Link<E> live = link;
    while (live.item == null && live != head) {
      live = live.next;
    }
    return live.next;
  }

  private E unlink(Link<E> link) {
    E item = link.item;
    if (item == null) {
      return null;
    }
    Link<E> before = head;
    while (before.next != link) {
      before = before.next;
    }
    before.next = link.next;
    tail = tail == link ? before : tail;
    link.item = null;
    link.next = before;
    size--;
    return item;
  }

  /** One that has been removed has no item, and points back to the one that was before it. */
  private static final class Link<E> {
    E item;
    Link<E> next;
  }
}
