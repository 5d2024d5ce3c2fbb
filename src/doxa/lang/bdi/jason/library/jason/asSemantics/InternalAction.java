package jason.asSemantics;

import jason.asSyntax.Literal;
import jason.asSyntax.Term;

public interface InternalAction {
  boolean suspendIntention();

  boolean canBeUsedInContext();

  Term[] prepareArguments(Literal body, Unifier unifier);

  Object execute(TransitionSystem system, Unifier unifier, Term[] args) throws Exception;

  void destroy() throws Exception;
}
