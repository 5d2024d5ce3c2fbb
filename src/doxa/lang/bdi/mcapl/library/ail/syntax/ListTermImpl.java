package ail.syntax;

import java.util.ArrayList;
import java.util.List;

public class ListTermImpl extends Predicate implements ListTerm {
  private Term first;
  private ListTerm rest;

  public ListTermImpl() {}

  @Override
  public Term getHead() {
    return first;
  }

  @Override
  public void setHead(Term head) {
    first = head;
  }

  @Override
  public ListTerm getTail() {
    return rest;
  }

  @Override
  public void setTail(ListTerm tail) {
    rest = tail;
  }

  @Override
  public boolean isList() {
    return true;
  }

  @Override
  public int getTermsSize() {
    return first == null ? 0 : 2;
  }

  @Override
  public Term getTerm(int index) {
    return index == 0 ? first : index == 1 ? rest : null;
  }

  @Override
  public void setTerm(int index, Term term) {
    if (index == 0) {
      first = term;
    } else if (index == 1) {
      rest = (ListTerm) term;
    }
  }

  @Override
  public List<Term> getTerms() {
    List<Term> parts = new ArrayList<Term>();
    for (int i = 0; i < 2; i++) {
      if (getTerm(i) != null) {
        parts.add(getTerm(i));
      }
    }
    return parts;
  }

  /** MCAPL only logs a warning. */
  @Override
  public void addTerm(Term term) {}

  @Override
  public boolean isGround() {
    return first == null || first.isGround() && (rest == null || rest.isGround());
  }

  @Override
  public ListTermImpl clone() {
    ListTermImpl copy = new ListTermImpl();
    copy.first = first == null ? null : (Term) first.clone();
    copy.rest = rest == null ? null : (ListTerm) rest.clone();
    return copy;
  }

  @Override
  public boolean equals(Object object) {
    if (!(object instanceof ListTerm) || ((ListTerm) object).isVar()) {
      return false;
    }
    ListTerm other = (ListTerm) object;
    return (first == null ? other.getHead() == null : first.equals(other.getHead()))
        && (rest == null ? other.getTail() == null : rest.equals(other.getTail()));
  }

  @Override
  public int hashCode() {
    return 37 + (first == null ? 0 : first.hashCode()) + (rest == null ? 0 : rest.hashCode());
  }

  /** With MCAPL's comma after the last element. */
  @Override
  public String toString() {
    String text = "[";
    for (ListTerm at = this; at != null && !at.isEmpty(); at = at.getTail()) {
      text = at.isVar() ? text + at : text + at.getHead() + ",";
    }
    return text + "]";
  }
}
