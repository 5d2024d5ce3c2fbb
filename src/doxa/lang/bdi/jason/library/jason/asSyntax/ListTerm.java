package jason.asSyntax;

import java.util.Iterator;
import java.util.List;

public interface ListTerm extends List<Term>, Term {
  ListTerm EMPTY_LIST = new ListTermImpl();

  Term getTerm();

  void setTerm(Term head);

  ListTerm getNext();

  void setNext(Term rest);

  boolean isEnd();

  boolean isTail();

  VarTerm getTail();

  void setTail(VarTerm tail);

  ListTerm getLast();

  ListTerm getPenultimate();

  Term removeLast();

  ListTerm append(Term item);

  ListTerm insert(Term item);

  ListTerm concat(ListTerm other);

  ListTerm reverse();

  ListTerm union(ListTerm other);

  ListTerm intersection(ListTerm other);

  ListTerm difference(ListTerm other);

  Iterator<List<Term>> subSets(int size);

  Iterator<ListTerm> listTermIterator();

  List<Term> getAsList();

  ListTerm cloneLT();

  ListTerm cloneLTShallow();
}
