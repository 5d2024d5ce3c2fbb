package ail.syntax;

import ajpf.psl.MCAPLTerm;
import java.util.List;

/** Terms are ordered by their text. They cache nothing, so that equal ones are stored alike. */
public abstract class DefaultTerm implements Term {
  @Override
  public abstract Term clone();

  @Override
  public int compareTo(MCAPLTerm other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean unifies(Unifiable other, Unifier bindings) {
    return bindings.unifyTerms(this, (Term) other);
  }

  @Override
  public boolean apply(Unifier bindings) {
    return false;
  }

  @Override
  public Term strip_varterm() {
    return this;
  }

  @Override
  public String getFunctor() {
    return null;
  }

  @Override
  public List<Term> getTerms() {
    return null;
  }

  @Override
  public int getTermsSize() {
    return 0;
  }

  @Override
  public boolean hasVar(Term variable) {
    return false;
  }

  @Override
  public boolean isGround() {
    return true;
  }

  @Override
  public boolean isArithExpr() {
    return false;
  }

  @Override
  public boolean isList() {
    return false;
  }

  @Override
  public boolean isLiteral() {
    return false;
  }

  @Override
  public boolean isNumeric() {
    return false;
  }

  @Override
  public boolean isPredicate() {
    return false;
  }

  @Override
  public boolean isString() {
    return false;
  }

  @Override
  public boolean isUnnamedVar() {
    return false;
  }

  @Override
  public boolean isVar() {
    return false;
  }
}
