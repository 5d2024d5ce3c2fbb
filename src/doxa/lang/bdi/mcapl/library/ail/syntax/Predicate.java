package ail.syntax;

import doxa.lang.Model;
import doxa.mcapl.Platform;
import java.util.ArrayList;
import java.util.List;

public class Predicate extends DefaultTerm {
  private String name;
  /** Null for an atom. */
  private List<Term> arguments;
  /** Kept only if the program can change a term in place, which leaves MCAPL's own copy stale. */
  private Integer firstHash;

  public Predicate() {}

  public Predicate(String functor) {
    name = functor;
  }

  public Predicate(Predicate original) {
    name = new String(original.getFunctor());
    List<Term> theirs = original.getTerms();
    if (theirs != null) {
      arguments = new ArrayList<Term>();
      for (int i = 0; i < theirs.size(); i++) {
        arguments.add((Term) theirs.get(i).clone());
      }
    }
  }

  @Override
  public String getFunctor() {
    return name;
  }

  public void setFunctor(String functor) {
    name = functor;
  }

  public PredicateIndicator getPredicateIndicator() {
    return new PredicateIndicator(getFunctor(), getTermsSize());
  }

  @Override
  public List<Term> getTerms() {
    return arguments;
  }

  public void setTerms(List<Term> terms) {
    arguments = terms;
  }

  @Override
  public int getTermsSize() {
    return arguments == null ? 0 : arguments.size();
  }

  public boolean hasTerm() {
    return getTermsSize() != 0;
  }

  public Term getTerm(int index) {
    return arguments == null || index >= arguments.size() ? null : arguments.get(index);
  }

  public void setTerm(int index, Term term) {
    arguments.set(index, term);
  }

  public Term[] getTermsArray() {
    Term[] all = new Term[getTermsSize()];
    for (int i = 0; i < all.length; i++) {
      all[i] = getTerm(i);
    }
    return all;
  }

  public void addTerm(Term term) {
    if (term != null) {
      if (arguments == null) {
        arguments = new ArrayList<Term>();
      }
      arguments.add(term);
      firstHash = null;
    }
  }

  public void addTerms(List<Term> terms) {
    for (int i = 0; terms != null && i < terms.size(); i++) {
      addTerm(terms.get(i));
    }
  }

  @Override
  public boolean isPredicate() {
    return true;
  }

  @Override
  public boolean isGround() {
    int i = getTermsSize();
    while (i > 0 && getTerm(i - 1).isGround()) {
      i--;
    }
    return i == 0;
  }

  @Override
  public boolean hasVar(Term variable) {
    boolean found = equals(variable);
    for (int i = getTermsSize() - 1; i >= 0 && !found; i--) {
      found = getTerm(i).hasVar(variable);
    }
    return found;
  }

  @Override
  public boolean apply(Unifier bindings) {
    boolean applied = false;
    for (int i = 0; i < getTermsSize(); i++) {
      applied |= getTerm(i).apply(bindings);
    }
    return applied;
  }

  @Override
  public Term strip_varterm() {
    for (int i = 0; i < getTermsSize(); i++) {
      setTerm(i, getTerm(i).strip_varterm());
    }
    return this;
  }

  /** A ground predicate is not copied, so a later change to it shows in the "copy" too. */
  @Override
  public Predicate clone() {
    return isGround() ? this : toPredicate();
  }

  public Predicate toPredicate() {
    return new Predicate(this);
  }

  @Override
  public boolean equals(Object object) {
    if (object == this || !(object instanceof Predicate)) {
      return object == this;
    }
    if (object instanceof VarTerm) {
      return object.equals(this);
    }
    Predicate other = (Predicate) object;
    if (name == null ? other.name != null : !name.equals(other.name)) {
      return false;
    }
    if (arguments == null || other.arguments == null) {
      return arguments == other.arguments;
    }
    int size = arguments.size();
    boolean same = size == other.arguments.size();
    for (int i = 0; same && i < size; i++) {
      same = arguments.get(i).equals(other.arguments.get(i));
    }
    return same;
  }

  /** MCAPL's own values, since they decide the order in which percepts are taken. */
  @Override
  public int hashCode() {
    int hash = name == null ? 1 : 7 + name.hashCode();
    int size = getTermsSize();
    hash = size == 0 ? hash : 7 * hash + size;
    for (int i = 0; i < size; i++) {
      hash = 7 * hash + getTerm(i).hashCode();
    }
    if (Platform.changesTerms()) {
      if (firstHash != null && firstHash != hash) {
        throw Model.unsupported("hashing a term that has been changed since it was last hashed");
      }
      firstHash = hash;
    }
    return hash;
  }

  @Override
  public String toString() {
    String text = name == null ? "" : name;
    if (arguments == null) {
      return text;
    }
    for (int i = 0; i < arguments.size(); i++) {
      text = text + (i == 0 ? "(" : ",") + arguments.get(i);
    }
    return text + (arguments.isEmpty() ? "()" : ")");
  }
}
