package cartago;

import doxa.cartago.Node;
import doxa.cartago.Values;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.Term;

/** Gives the atom for the term that a Tuple stands for, and any other term as it is. */
public class tuple_to_term extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier bindings, Term[] arguments)
      throws Exception {
    Node.requireOutermost(system.getAgArch());
    Values values = Node.valuesOf(system, arguments, 2);
    Object named = arguments[0].isAtom() ? values.object(arguments[0]) : null;
    if (named == null || named instanceof String || named instanceof Boolean) {
      return bindings.unifies(arguments[1], arguments[0]);
    }
    return named instanceof Tuple
        && bindings.unifies(arguments[1], values.handle(values.term(named)));
  }
}
