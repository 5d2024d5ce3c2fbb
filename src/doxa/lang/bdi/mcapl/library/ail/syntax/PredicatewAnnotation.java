package ail.syntax;

/** Annotations themselves are not modelled: code that would make one is unsupported. */
public class PredicatewAnnotation extends Predicate {
  public PredicatewAnnotation() {}

  public PredicatewAnnotation(String functor) {
    super(functor);
  }

  public PredicatewAnnotation(Predicate original) {
    super(original);
  }

  @Override
  public PredicatewAnnotation clone() {
    return new PredicatewAnnotation(this);
  }

  /** As in MCAPL, a literal never unifies with a plain predicate in this direction. */
  @Override
  public boolean unifies(Unifiable other, Unifier bindings) {
    return (isVar() || other instanceof PredicatewAnnotation) && super.unifies(other, bindings);
  }
}
