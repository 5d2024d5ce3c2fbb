package jason.asSyntax;

import doxa.jason.LinkedTerms;
import doxa.jason.Syntax;
import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** One cell. The empty list has neither head nor rest, and [|Rest] has no head. */
public class ListTermImpl extends Structure implements LinkedTerms {
  public static final String LIST_FUNCTOR = ".";

  private Term head;
  private Term rest;

  public ListTermImpl() {
    super(LIST_FUNCTOR);
  }

  private ListTermImpl(Term head, Term rest) {
    this();
    this.head = head;
    this.rest = rest;
  }

  public static ListTerm parseList(String text) {
    return (ListTerm) Syntax.leniently(Syntax.LIST, text);
  }

  public boolean isList() {
    return true;
  }

  public boolean isAtom() {
    return false;
  }

  public boolean isLiteral() {
    return false;
  }

  public boolean isEmpty() {
    return head == null && rest == null;
  }

  public boolean isTail() {
    return rest != null && rest.isVar();
  }

  public boolean isEnd() {
    return isEmpty() || isTail();
  }

  public boolean isGround() {
    return isEmpty() || !isTail() && head != null && head.isGround() && getNext().isGround();
  }

  public Term getTerm() {
    return head;
  }

  public void setTerm(Term term) {
    head = term;
  }

  public ListTerm getNext() {
    return rest instanceof ListTerm list ? list : null;
  }

  public void setNext(Term term) {
    rest = term;
  }

  public int getArity() {
    return isEmpty() ? 0 : 2;
  }

  public Term getTerm(int index) {
    return index == 0 ? head : index == 1 ? rest : null;
  }

  public void setTerm(int index, Term term) {
    head = index == 0 ? term : head;
    rest = index == 1 ? term : rest;
  }

  public List<Term> getTerms() {
    List<Term> parts = new ArrayList<Term>(Arrays.asList(head, rest));
    parts.removeIf(part -> part == null);
    return parts;
  }

  public void addTerm(Term term) {}

  /** The empty list at the end, or the cell whose rest is a variable. */
  public ListTerm getLast() {
    ListTerm cell = this;
    while (!cell.isEnd() && cell.getNext() != null) {
      cell = cell.getNext();
    }
    return cell;
  }

  /** The cell of the last item. */
  public ListTerm getPenultimate() {
    ListTerm cell = getNext() == null ? null : this;
    while (cell != null && !cell.isTail() && !cell.getNext().isEmpty()) {
      cell = cell.getNext();
    }
    return cell;
  }

  public VarTerm getTail() {
    ListTerm last = getLast();
    return last.isTail() ? (VarTerm) last.getNext() : null;
  }

  public void setTail(VarTerm tail) {
    ListTerm last = isEmpty() ? this : getPenultimate();
    if (!last.isTail()) {
      last.setNext(tail);
    }
  }

  public Term removeLast() {
    ListTerm last = getPenultimate();
    Term item = last == null ? null : last.getTerm();
    if (last != null) {
      last.clear();
    }
    return item;
  }

  /** Gives the item's cell, or null if the list is open. */
  public ListTerm append(Term item) {
    ListTerm last = getLast();
    if (last.isTail()) {
      return null;
    }
    last.setTerm(item);
    last.setNext(new ListTermImpl());
    return last;
  }

  public ListTerm insert(Term item) {
    rest = new ListTermImpl(head, rest);
    head = item;
    return getNext();
  }

  /** The two lists then share cells. */
  public ListTerm concat(ListTerm other) {
    if (isEmpty()) {
      head = other.getTerm();
      rest = other.getNext();
    } else if (getTail() == null) {
      getPenultimate().setNext(other);
    }
    return other.getLast();
  }

  public ListTerm reverse() {
    Term reversed = getTail() == null ? new ListTermImpl() : getTail().clone();
    for (Term item : this) {
      reversed = new ListTermImpl(item.clone(), reversed);
    }
    return (ListTerm) reversed;
  }

  private static Set<Term> sorted(ListTerm list) {
    return new TreeSet<Term>(list);
  }

  public ListTerm union(ListTerm other) {
    Set<Term> items = sorted(other);
    items.addAll(this);
    return ASSyntax.createList(items);
  }

  public ListTerm intersection(ListTerm other) {
    Set<Term> items = sorted(other);
    items.retainAll(this);
    return ASSyntax.createList(items);
  }

  public ListTerm difference(ListTerm other) {
    Set<Term> items = sorted(this);
    items.removeAll(other);
    return ASSyntax.createList(items);
  }

  public Iterator<List<Term>> subSets(int size) {
    List<List<Term>> found = new ArrayList<List<Term>>();
    collect(this, size, new ArrayList<Term>(), found);
    return found.iterator();
  }

  private static void collect(ListTerm from, int size, List<Term> taken, List<List<Term>> found) {
    if (taken.size() == size) {
      found.add(new ArrayList<Term>(taken));
      return;
    }
    for (ListTerm cell = from; cell.getTerm() != null; cell = cell.getNext()) {
      taken.add(cell.getTerm());
      collect(cell.getNext(), size, taken, found);
      taken.remove(taken.size() - 1);
    }
  }

  public ListTerm clone() {
    return new ListTermImpl(head == null ? null : head.clone(), rest == null ? null : rest.clone());
  }

  public ListTerm cloneLT() {
    return clone();
  }

  public ListTerm cloneLTShallow() {
    return new ListTermImpl(head, rest == null ? null : rest.clone());
  }

  public ListTerm capply(Unifier bindings) {
    Term first = head == null ? null : head.capply(bindings);
    Term others = rest == null ? null : rest.capply(bindings);
    boolean isOnlyRest = first == null && others != null && others.isList();
    return isOnlyRest ? (ListTerm) others : new ListTermImpl(first, others);
  }

  public boolean equals(Object other) {
    return other instanceof ListTerm list && !list.isVar() && Objects.equals(head, list.getTerm())
        && Objects.equals(rest, list.getNext());
  }

  public int calcHashCode() {
    return 37 + Objects.hashCode(head) + Objects.hashCode(rest);
  }

  public int compareTo(Term other) {
    boolean isLater = other instanceof NumberTerm || other instanceof StringTerm;
    return other instanceof VarTerm ? -1 : isLater ? 1 : super.compareTo(other);
  }

  public String toString() {
    String text = "";
    String before = "";
    for (Term item : this) {
      text += before + item;
      before = ",";
    }
    ListTerm last = getLast();
    if (!last.isEnd()) {
      throw new NullPointerException("the rest of this list is no list");
    }
    return "[" + text + (last.isTail() ? "|" + last.getNext() : "") + "]";
  }
}
