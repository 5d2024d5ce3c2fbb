package cartago;

import doxa.lang.Model;
import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.TransitionSystem;
import jason.asSemantics.Unifier;
import jason.asSyntax.Term;

/** It works by reflection, on any class. */
public class new_obj extends DefaultInternalAction {
  @Override
  public Object execute(TransitionSystem system, Unifier bindings, Term[] arguments)
      throws Exception {
    throw Model.unsupported("the internal action cartago.new_obj");
  }
}
