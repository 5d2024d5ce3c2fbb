package cartago;

import doxa.cartago.Node;
import doxa.cartago.Values;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;

/** Gives the atom for a new Tuple. */
public class term_to_tuple extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier bindings, Term[] arguments)
      throws Exception {
    Node.requireOutermost(system.getAgArch());
    Values values = Node.valuesOf(system, arguments, 2);
    if (!arguments[0].isAtom() && !arguments[0].isStructure()) {
      return false;
    }
    Literal term = (Literal) arguments[0];
    Tuple tuple = new Tuple(term.getFunctor(), values.objects(term.getTerms()));
    return bindings.unifies(arguments[1], values.handle(tuple));
  }
}
