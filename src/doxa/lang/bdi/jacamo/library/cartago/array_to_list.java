package cartago;

import doxa.cartago.Node;
import doxa.cartago.Values;
import jason.JasonException;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Gives an atom for each element of a collection, even for a number. */
public class array_to_list extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier bindings, Term[] arguments)
      throws Exception {
    Values values = Node.valuesOf(system, arguments, 2);
    Object named = arguments[0].isAtom() ? values.object(arguments[0]) : null;
    if (named == null || named instanceof String || !arguments[1].isVar()) {
      throw new JasonException("array_to_list takes the atom of an object, and a variable");
    }
    List<Term> atoms = new ArrayList<Term>();
    if (named instanceof Collection) {
      for (Object each : (Collection<?>) named) {
        atoms.add(values.handle(each));
      }
    }
    return bindings.unifies(arguments[1], ASSyntax.createList(atoms));
  }
}
