package jason.asSyntax;

import jason.asSemantics.Agent;
import jason.asSemantics.Unifier;
import java.util.Iterator;

public interface LogicalFormula extends Term {
  Iterator<Unifier> logicalConsequence(Agent agent, Unifier bindings);
}
