package ail.syntax;

import java.util.ArrayList;
import java.util.List;

public class Unifier implements Cloneable {
  /** Each variable, followed by its value. Null while there are none, as after most actions. */
  private List<Term> pairs;

  public Unifier() {}

  public int size() {
    return pairs == null ? 0 : pairs.size() / 2;
  }

  public void clear() {
    pairs = null;
  }

  public Term get(String name) {
    return get(new VarTerm(name));
  }

  public Term get(Term variable) {
    for (int i = 0; i < size() && variable.isVar(); i++) {
      if (pairs.get(2 * i).equals(variable)) {
        return pairs.get(2 * i + 1);
      }
    }
    return null;
  }

  /** Not in MCAPL: what the term stands for, after all bindings of its outermost variable. */
  public Term resolved(Term term) {
    Term value = term instanceof VarTerm ? ((VarTerm) term).getValue() : null;
    value = value == null ? get(term) : value;
    return value == null ? term : resolved(value);
  }

  public boolean unifies(Unifiable left, Unifiable right) {
    return unifyTerms((Term) left, (Term) right);
  }

  public boolean unifyTerms(Term left, Term right) {
    if (left.isGround() && right.isGround()) {
      return left.equals(right);
    }
    Term one = resolved(left);
    Term other = resolved(right);
    if (one.isUnnamedVar() || other.isUnnamedVar()) {
      return true;
    }
    if (one.isVar() || other.isVar()) {
      return one.equals(other) || (one.isVar() ? bind(one, other) : bind(other, one));
    }
    if (!one.isPredicate() || !other.isPredicate() || !isAlike(one, other)) {
      return false;
    }
    boolean fits = true;
    for (int i = 0; fits && i < one.getTermsSize(); i++) {
      fits = unifyTerms(((Predicate) one).getTerm(i), ((Predicate) other).getTerm(i));
    }
    return fits;
  }

  private static boolean isNegated(Term term) {
    return term.isLiteral() && ((Literal) term).negated();
  }

  private static boolean isAlike(Term one, Term other) {
    return isNegated(one) == isNegated(other)
        && one.getTermsSize() == other.getTermsSize()
        && (one.isList() ? other.isList() : one.getFunctor().equals(other.getFunctor()));
  }

  private boolean bind(Term variable, Term value) {
    if (value.hasVar(variable)) {
      return false;
    }
    if (pairs == null) {
      pairs = new ArrayList<Term>();
    }
    pairs.add((Term) variable.clone());
    pairs.add(value.isGround() ? value : (Term) value.clone());
    return true;
  }

  /** Where both bind a variable, this one's value stays. */
  public void compose(Unifier other) {
    for (int i = 0; i < other.size(); i++) {
      Term variable = other.pairs.get(2 * i);
      if (get(variable) == null) {
        bind(variable, (Term) other.pairs.get(2 * i + 1).clone());
      }
    }
  }

  @Override
  public Unifier clone() {
    Unifier copy = new Unifier();
    copy.compose(this);
    return copy;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Unifier && toString().equals(other.toString());
  }

  @Override
  public String toString() {
    List<String> bindings = new ArrayList<String>();
    for (int i = 0; i < size(); i++) {
      bindings.add(pairs.get(2 * i) + "=" + pairs.get(2 * i + 1));
    }
    bindings.sort(null);
    return bindings.toString();
  }
}
