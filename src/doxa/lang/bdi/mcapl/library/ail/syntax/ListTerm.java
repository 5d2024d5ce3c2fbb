package ail.syntax;

import doxa.lang.Model;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;

/** A list is a head and a tail, and is empty if it has no head. */
public interface ListTerm extends List<Term>, Term {
  Term getHead();

  void setHead(Term head);

  ListTerm getTail();

  void setTail(ListTerm tail);

  default boolean cons(Term head) {
    setTail((ListTerm) clone());
    setHead(head);
    return true;
  }

  default void concat(ListTerm more) {
    ListTerm end = from(size());
    end.setHead(more.getHead());
    end.setTail(more.getTail());
  }

  default List<Term> getAsList() {
    List<Term> elements = new ArrayList<Term>();
    for (ListTerm rest = this; rest != null && !rest.isEmpty(); rest = rest.getTail()) {
      elements.add(rest.getHead());
    }
    return elements;
  }

  private ListTerm from(int index) {
    ListTerm rest = this;
    for (int i = 0; i != index && rest != null; i++) {
      rest = rest.getTail();
    }
    return rest;
  }

  @Override
  default boolean isEmpty() {
    return getHead() == null;
  }

  @Override
  default int size() {
    return isEmpty() ? 0 : 1 + getTail().size();
  }

  @Override
  default Term get(int index) {
    ListTerm rest = from(index);
    return rest == null ? null : rest.getHead();
  }

  @Override
  default boolean add(Term last) {
    return from(size()).cons(last);
  }

  @Override
  default void add(int index, Term element) {
    if (index < 0 || index > size()) {
      throw new IndexOutOfBoundsException();
    }
    from(index).cons(element);
  }

  /** As in MCAPL, each goes to the front. */
  @Override
  default boolean addAll(Collection<? extends Term> elements) {
    for (Term element : elements) {
      cons(element);
    }
    return true;
  }

  @Override
  default boolean addAll(int index, Collection<? extends Term> elements) {
    throw Model.unsupported("the method ail.syntax.ListTerm.addAll with an index");
  }

  @Override
  default void clear() {
    setHead(null);
    setTail(null);
  }

  @Override
  default boolean contains(Object element) {
    return !isEmpty() && indexOf(element) >= 0;
  }

  @Override
  default boolean containsAll(Collection<?> elements) {
    return getAsList().containsAll(elements);
  }

  @Override
  default int indexOf(Object element) {
    return getAsList().indexOf(element);
  }

  @Override
  default int lastIndexOf(Object element) {
    return getAsList().lastIndexOf(element);
  }

  /** Over a copy, through which nothing can be changed. */
  @Override
  default Iterator<Term> iterator() {
    Iterator<Term> elements = getAsList().iterator();
    return new Iterator<Term>() {
      @Override
      public boolean hasNext() {
        return elements.hasNext();
      }

      @Override
      public Term next() {
        return elements.next();
      }

      @Override
      public void remove() {
        throw Model.unsupported("removing from a list term through its iterator");
      }
    };
  }

  @Override
  default ListIterator<Term> listIterator() {
    return listIterator(0);
  }

  @Override
  default ListIterator<Term> listIterator(int index) {
    throw Model.unsupported("the method ail.syntax.ListTerm.listIterator");
  }

  @Override
  default Term remove(int index) {
    ListTerm rest = from(index);
    Term removed = get(index);
    if (removed != null) {
      rest.setHead(rest.getTail().getHead());
      rest.setTail(rest.getTail().getTail());
    }
    return removed;
  }

  @Override
  default boolean remove(Object element) {
    int index = indexOf(element);
    return index >= 0 && remove(index) != null;
  }

  @Override
  default boolean removeAll(Collection<?> elements) {
    throw Model.unsupported("the method ail.syntax.ListTerm.removeAll");
  }

  @Override
  default boolean retainAll(Collection<?> elements) {
    throw Model.unsupported("the method ail.syntax.ListTerm.retainAll");
  }

  @Override
  default Term set(int index, Term element) {
    from(index).setHead(element);
    return element;
  }

  @Override
  default List<Term> subList(int from, int to) {
    return getAsList().subList(from, to);
  }

  @Override
  default Object[] toArray() {
    return getAsList().toArray();
  }

  @Override
  default <T> T[] toArray(T[] array) {
    return getAsList().toArray(array);
  }
}
