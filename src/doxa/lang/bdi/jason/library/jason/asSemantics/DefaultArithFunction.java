package jason.asSemantics;

import jason.asSyntax.Term;
import java.io.Serializable;

public abstract class DefaultArithFunction implements ArithFunction, Serializable {
  @Override
  public String getName() {
    return getClass().getName();
  }

  @Override
  public double evaluate(TransitionSystem system, Term[] args) throws Exception {
    return 0;
  }

  @Override
  public boolean checkArity(int arity) {
    return true;
  }

  @Override
  public boolean allowUngroundTerms() {
    return false;
  }
}
