package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.io.Serializable;
import java.util.Map;

public interface Term extends Cloneable, Comparable<Term>, Serializable {
  boolean isVar();

  boolean isUnnamedVar();

  boolean isLiteral();

  boolean isRule();

  boolean isList();

  boolean isSet();

  boolean isMap();

  boolean isString();

  boolean isInternalAction();

  boolean isArithExpr();

  boolean isNumeric();

  boolean isPred();

  boolean isGround();

  boolean isStructure();

  boolean isAtom();

  boolean isPlanBody();

  boolean isCyclicTerm();

  boolean hasVar(VarTerm variable, Unifier bindings);

  void countVars(Map<VarTerm, Integer> counts);

  Term clone();

  boolean subsumes(Term other);

  Term capply(Unifier bindings);

  /** Jason 1's way to put values in the place of variables. It changes the term itself. */
  boolean apply(Unifier bindings);

  Term cloneNS(Atom namespace);
}
