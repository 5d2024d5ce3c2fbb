package doxa.jason;

import jason.asSyntax.ListTerm;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;

/** A variable can be cast to a list. It then has nothing, and ignores every change. */
public interface UnboundList extends ListTerm {
  default Term getTerm() {
    return null;
  }

  default void setTerm(Term head) {}

  default ListTerm getNext() {
    return null;
  }

  default void setNext(Term rest) {}

  default boolean isEnd() {
    return false;
  }

  default boolean isTail() {
    return false;
  }

  default VarTerm getTail() {
    return null;
  }

  default void setTail(VarTerm tail) {}

  default ListTerm getLast() {
    return null;
  }

  default ListTerm getPenultimate() {
    return null;
  }

  default Term removeLast() {
    return null;
  }

  default ListTerm append(Term item) {
    return null;
  }

  default ListTerm insert(Term item) {
    return null;
  }

  default ListTerm concat(ListTerm other) {
    return null;
  }

  default ListTerm reverse() {
    return null;
  }

  default ListTerm union(ListTerm other) {
    return null;
  }

  default ListTerm intersection(ListTerm other) {
    return null;
  }

  default ListTerm difference(ListTerm other) {
    return null;
  }

  default Iterator<List<Term>> subSets(int size) {
    return null;
  }

  default Iterator<ListTerm> listTermIterator() {
    return null;
  }

  default List<Term> getAsList() {
    return null;
  }

  default ListTerm cloneLTShallow() {
    return null;
  }

  default int size() {
    return -1;
  }

  default boolean isEmpty() {
    return false;
  }

  default boolean contains(Object item) {
    return false;
  }

  default boolean containsAll(Collection<?> items) {
    return false;
  }

  default Term get(int index) {
    return null;
  }

  default Term set(int index, Term item) {
    return null;
  }

  default int indexOf(Object item) {
    return -1;
  }

  default int lastIndexOf(Object item) {
    return -1;
  }

  default boolean add(Term item) {
    return false;
  }

  default void add(int index, Term item) {}

  default boolean addAll(Collection<? extends Term> items) {
    return false;
  }

  default boolean addAll(int index, Collection<? extends Term> items) {
    return false;
  }

  default Term remove(int index) {
    return null;
  }

  default boolean remove(Object item) {
    return false;
  }

  default boolean removeAll(Collection<?> items) {
    return false;
  }

  default boolean retainAll(Collection<?> items) {
    return false;
  }

  default void clear() {}

  default Iterator<Term> iterator() {
    return null;
  }

  default ListIterator<Term> listIterator() {
    return null;
  }

  default ListIterator<Term> listIterator(int index) {
    return null;
  }

  default List<Term> subList(int from, int to) {
    return null;
  }

  default Object[] toArray() {
    return null;
  }

  default <T> T[] toArray(T[] target) {
    return null;
  }
}
