package jason.asSemantics;

import jason.asSyntax.Term;

public interface ArithFunction {
  String getName();

  double evaluate(TransitionSystem system, Term[] args) throws Exception;

  boolean checkArity(int arity);

  boolean allowUngroundTerms();
}
