package doxa.jason;

import jason.asSyntax.ListTerm;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;

/** A chain of cells as a java.util.List. As in Jason, an index out of range is no error. */
public interface LinkedTerms extends ListTerm {
  /** Null past the end. */
  default ListTerm cell$(int index) {
    ListTerm cell = index < 0 ? null : this;
    for (int i = 0; i < index && cell != null; i++) {
      cell = cell.getNext();
    }
    return cell;
  }

  /** Moves the next cell into this one. */
  static Term unlink(ListTerm cell) {
    Term head = cell.getTerm();
    ListTerm next = cell.getNext();
    cell.setTerm(next == null ? null : next.getTerm());
    cell.setNext(next == null ? null : next.getNext());
    return head;
  }

  default int size() {
    int count = 0;
    for (ListTerm cell = this; !cell.isEmpty() && !cell.isVar(); cell = cell.getNext()) {
      count++;
    }
    return count;
  }

  default List<Term> getAsList() {
    List<Term> items = new ArrayList<Term>();
    for (Term item : this) {
      items.add(item);
    }
    return items;
  }

  default Term get(int index) {
    ListTerm cell = cell$(index);
    return cell == null ? null : cell.getTerm();
  }

  /** Gives the new item, and not the old. */
  default Term set(int index, Term item) {
    ListTerm cell = cell$(index);
    if (cell == null || cell.isVar()) {
      return null;
    }
    cell.setTerm(item);
    return item;
  }

  default boolean contains(Object item) {
    for (Term each : this) {
      if (each.equals(item)) {
        return true;
      }
    }
    return false;
  }

  default boolean containsAll(Collection<?> items) {
    for (Object item : items) {
      if (!contains(item)) {
        return false;
      }
    }
    return true;
  }

  /** Throws NullPointerException if a closed list lacks the item, as Jason's does. */
  default int indexOf(Object item) {
    int index = 0;
    for (ListTerm cell = this; cell != null && !cell.isVar(); cell = cell.getNext()) {
      if (cell.getTerm().equals(item)) {
        return index;
      }
      index++;
    }
    return -1;
  }

  default int lastIndexOf(Object item) {
    return getAsList().lastIndexOf(item);
  }

  default boolean add(Term item) {
    return append(item) != null;
  }

  default void add(int index, Term item) {
    ListTerm cell = cell$(index);
    if (cell != null) {
      cell.insert(item);
    }
  }

  default boolean addAll(Collection<? extends Term> items) {
    if (items != null) {
      ListTerm last = this;
      for (Term item : items) {
        last = last.append(item);
      }
    }
    return items != null;
  }

  default boolean addAll(int index, Collection<? extends Term> items) {
    int at = index;
    for (Term item : items) {
      add(at++, item);
    }
    return true;
  }

  default Term remove(int index) {
    ListTerm cell = cell$(index);
    return cell == null ? null : unlink(cell);
  }

  default boolean remove(Object item) {
    for (ListTerm cell = this; cell != null; cell = cell.getNext()) {
      if (cell.getTerm() != null && cell.getTerm().equals(item)) {
        unlink(cell);
        return true;
      }
    }
    return false;
  }

  /** Removes one copy of each, and gives up at the first that is missing. */
  default boolean removeAll(Collection<?> items) {
    for (Object item : items) {
      if (!remove(item)) {
        return false;
      }
    }
    return true;
  }

  /** Jason removes behind its iterator's back, so the second of two in a row is met once more. */
  default boolean retainAll(Collection<?> items) {
    boolean hasFoundAll = true;
    for (Term item : this) {
      hasFoundAll = hasFoundAll && (items.contains(item) || remove(item));
    }
    return hasFoundAll;
  }

  default void clear() {
    setTerm(null);
    setNext(null);
  }

  default List<Term> subList(int from, int to) {
    return getAsList().subList(from, to);
  }

  default Object[] toArray() {
    return getAsList().toArray();
  }

  default <T> T[] toArray(T[] target) {
    return getAsList().toArray(target);
  }

  default Iterator<Term> iterator() {
    return new Items(this);
  }

  default Iterator<ListTerm> listTermIterator() {
    List<ListTerm> cells = new ArrayList<ListTerm>();
    for (ListTerm cell = this; cell != null; cell = cell.getNext()) {
      cells.add(cell);
    }
    return Collections.unmodifiableList(cells).iterator();
  }

  default ListIterator<Term> listIterator() {
    return listIterator(0);
  }

  default ListIterator<Term> listIterator(int index) {
    return new Cursor(this, index);
  }

  final class Items implements Iterator<Term> {
    private ListTerm given;
    private ListTerm coming;

    Items(ListTerm list) {
      coming = list;
    }

    public boolean hasNext() {
      return coming != null && coming.getTerm() != null;
    }

    public Term next() {
      given = coming;
      coming = given.getNext();
      return given.getTerm();
    }

    public void remove() {
      if (given != null && coming != null) {
        unlink(given);
        coming = given;
      }
    }
  }

  /** It goes by index, and does not notice that the list changes. */
  final class Cursor implements ListIterator<Term> {
    private final ListTerm list;
    private final int start;
    private final int end;
    private int at;
    private int given = -1;

    Cursor(ListTerm list, int start) {
      this.list = list;
      this.start = start;
      end = list.size();
      at = start;
    }

    public boolean hasNext() {
      return at < end;
    }

    public boolean hasPrevious() {
      return at > start;
    }

    public Term next() {
      given = at++;
      return list.get(given);
    }

    public Term previous() {
      given = at--;
      return list.get(given);
    }

    public int nextIndex() {
      return at + 1;
    }

    public int previousIndex() {
      return at - 1;
    }

    public void add(Term item) {
      list.add(given, item);
    }

    public void remove() {
      list.remove(given);
    }

    public void set(Term item) {
      remove();
      add(item);
    }
  }
}
