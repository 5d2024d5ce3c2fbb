package jason.asSemantics;

import jason.JasonException;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.io.Serializable;

public class DefaultInternalAction implements InternalAction, Serializable {
  @Override
  public boolean suspendIntention() {
    return false;
  }

  @Override
  public boolean canBeUsedInContext() {
    return true;
  }

  public int getMinArgs() {
    return 0;
  }

  public int getMaxArgs() {
    return Integer.MAX_VALUE;
  }

  protected void checkArguments(Term[] args) throws JasonException {
    if (args.length > getMaxArgs() || args.length < getMinArgs()) {
      throw JasonException.createWrongArgumentNb(this);
    }
  }

  @Override
  public Term[] prepareArguments(Literal body, Unifier unifier) {
    return ((Literal) body.capply(unifier)).getTermsArray();
  }

  @Override
  public Object execute(TransitionSystem system, Unifier unifier, Term[] args) throws Exception {
    return false;
  }

  @Override
  public void destroy() throws Exception {}
}
