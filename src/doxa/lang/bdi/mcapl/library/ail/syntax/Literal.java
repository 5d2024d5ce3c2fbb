package ail.syntax;

import java.util.ArrayList;

public class Literal extends PredicatewAnnotation {
  public static final boolean LPos = true;
  public static final boolean LNeg = false;

  private boolean isNegated;

  public Literal(String functor) {
    super(functor);
  }

  public Literal(boolean sign, String functor) {
    super(functor);
    isNegated = !sign;
  }

  public Literal(Predicate original) {
    super(original);
  }

  public Literal(boolean sign, Predicate original) {
    super(original);
    isNegated = !sign;
  }

  public Literal(Literal original) {
    this(!original.isNegated, original);
  }

  public static void add_literal_to_sorted(Literal literal, ArrayList<Literal> sorted) {
    int place = 0;
    while (place < sorted.size() && literal.compareTo(sorted.get(place)) >= 0) {
      place++;
    }
    sorted.add(place, literal);
  }

  public boolean negated() {
    return isNegated;
  }

  public void setNegated(boolean negated) {
    isNegated = negated;
  }

  @Override
  public boolean isLiteral() {
    return true;
  }

  @Override
  public PredicateIndicator getPredicateIndicator() {
    return new PredicateIndicator((isNegated ? "~" : "") + getFunctor(), getTermsSize());
  }

  @Override
  public Literal clone() {
    return new Literal(this);
  }

  @Override
  public boolean equals(Object other) {
    return isNegated == (other instanceof Literal && ((Literal) other).isNegated)
        && super.equals(other);
  }

  @Override
  public String toString() {
    return isNegated ? "~" + super.toString() : super.toString();
  }
}
