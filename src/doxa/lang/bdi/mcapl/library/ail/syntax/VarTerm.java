package ail.syntax;

import java.util.List;

/**
 * A variable stays in its term once it is bound, and then answers for its value. So a cast of it
 * to a literal, a number, a string or a list always succeeds.
 */
public class VarTerm extends Literal implements NumberTerm, StringTerm, ListTerm {
  private Term bound;

  public VarTerm(String name) {
    super(name);
  }

  public Term getValue() {
    return bound;
  }

  public boolean hasValue() {
    return bound != null;
  }

  @Override
  public boolean apply(Unifier bindings) {
    if (bound == null) {
      Term value = bindings.resolved(this);
      if (value.isVar()) {
        return true;
      }
      bound = value;
    }
    return bound.apply(bindings);
  }

  @Override
  public Term strip_varterm() {
    return bound == null ? this : bound.strip_varterm();
  }

  @Override
  public VarTerm clone() {
    VarTerm copy = new VarTerm(super.getFunctor());
    copy.bound = bound == null ? null : (Term) bound.clone();
    return copy;
  }

  @Override
  public boolean isVar() {
    return bound == null;
  }

  @Override
  public boolean isGround() {
    return bound != null && bound.isGround();
  }

  @Override
  public boolean isList() {
    return bound == null || bound.isList();
  }

  @Override
  public boolean isLiteral() {
    return bound != null && bound.isLiteral();
  }

  @Override
  public boolean isNumeric() {
    return bound != null && bound.isNumeric();
  }

  @Override
  public boolean isPredicate() {
    return bound != null && bound.isPredicate();
  }

  @Override
  public boolean isString() {
    return bound != null && bound.isString();
  }

  @Override
  public boolean hasVar(Term variable) {
    return bound == null ? equals(variable) : bound.hasVar(variable);
  }

  @Override
  public boolean negated() {
    return isLiteral() && ((Literal) bound).negated();
  }

  @Override
  public String getFunctor() {
    return bound == null ? super.getFunctor() : isString() ? toString() : bound.getFunctor();
  }

  @Override
  public List<Term> getTerms() {
    return isPredicate() ? ((Predicate) bound).getTerms() : null;
  }

  @Override
  public void setTerms(List<Term> terms) {
    if (isPredicate()) {
      ((Predicate) bound).setTerms(terms);
    }
  }

  @Override
  public int getTermsSize() {
    return bound == null ? 0 : bound.getTermsSize();
  }

  @Override
  public Term getTerm(int index) {
    return isPredicate() ? ((Predicate) bound).getTerm(index) : null;
  }

  @Override
  public void setTerm(int index, Term term) {
    if (isPredicate()) {
      ((Predicate) bound).setTerm(index, term);
    }
  }

  @Override
  public void addTerm(Term term) {
    if (isPredicate()) {
      ((Predicate) bound).addTerm(term);
    }
  }

  @Override
  public double solve() {
    return isNumeric() ? ((NumberTerm) bound).solve() : 0;
  }

  @Override
  public int eqcompareTo(NumberTerm other) {
    return isNumeric() ? ((NumberTerm) bound).eqcompareTo(other) : compareTo(other);
  }

  @Override
  public String getString() {
    return isString() ? ((StringTerm) bound).getString() : null;
  }

  @Override
  public int length() {
    return isString() ? getString().length() : -1;
  }

  private boolean holdsList() {
    return bound != null && bound.isList();
  }

  @Override
  public Term getHead() {
    return holdsList() ? ((ListTerm) bound).getHead() : null;
  }

  @Override
  public void setHead(Term head) {
    if (holdsList()) {
      ((ListTerm) bound).setHead(head);
    }
  }

  @Override
  public ListTerm getTail() {
    return holdsList() ? ((ListTerm) bound).getTail() : null;
  }

  @Override
  public void setTail(ListTerm tail) {
    if (holdsList()) {
      ((ListTerm) bound).setTail(tail);
    }
  }

  @Override
  public boolean isEmpty() {
    return holdsList() && ((ListTerm) bound).isEmpty();
  }

  @Override
  public int size() {
    return holdsList() ? ((ListTerm) bound).size() : -1;
  }

  @Override
  public List<Term> getAsList() {
    return holdsList() ? ((ListTerm) bound).getAsList() : null;
  }

  @Override
  public boolean equals(Object other) {
    if (bound != null) {
      return other == this || other instanceof Term && bound.equals(other);
    }
    return other instanceof VarTerm
        && ((VarTerm) other).isVar()
        && getFunctor().equals(((VarTerm) other).getFunctor());
  }

  @Override
  public int hashCode() {
    return bound == null ? getFunctor().hashCode() : bound.hashCode();
  }

  @Override
  public String toString() {
    return bound == null ? getFunctor() : bound.toString();
  }

  /** Not in MCAPL: a variable of a plan, as it reaches the environment. */
  public static VarTerm boundTo(Term value) {
    VarTerm variable = new VarTerm("Bound");
    variable.bound = value;
    return variable;
  }
}
