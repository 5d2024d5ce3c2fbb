package jason.asSyntax;

import doxa.jason.Syntax;
import jason.asSemantics.Unifier;
import java.util.Map;

/** Terms are part of the state, so none of them caches anything or knows where it was written. */
public abstract class DefaultTerm implements Term {
  public static Term parse(String text) {
    return Syntax.leniently(Syntax.TERM, text);
  }

  public boolean isVar() {
    return false;
  }

  public boolean isUnnamedVar() {
    return false;
  }

  public boolean isLiteral() {
    return false;
  }

  public boolean isRule() {
    return false;
  }

  public boolean isList() {
    return false;
  }

  public boolean isSet() {
    return false;
  }

  public boolean isMap() {
    return false;
  }

  public boolean isString() {
    return false;
  }

  public boolean isInternalAction() {
    return false;
  }

  public boolean isArithExpr() {
    return false;
  }

  public boolean isNumeric() {
    return false;
  }

  public boolean isPred() {
    return false;
  }

  public boolean isStructure() {
    return false;
  }

  public boolean isAtom() {
    return false;
  }

  public boolean isPlanBody() {
    return false;
  }

  public boolean isCyclicTerm() {
    return false;
  }

  public boolean isGround() {
    return true;
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    return false;
  }

  public void countVars(Map<VarTerm, Integer> counts) {}

  public abstract Term clone();

  protected abstract int calcHashCode();

  public int hashCode() {
    return calcHashCode();
  }

  public void resetHashCodeCache() {}

  public int compareTo(Term other) {
    return other == null ? -1 : toString().compareTo(other.toString());
  }

  public boolean subsumes(Term other) {
    return !other.isVar();
  }

  public Term capply(Unifier bindings) {
    return clone();
  }

  public boolean apply(Unifier bindings) {
    return false;
  }

  public Term cloneNS(Atom namespace) {
    return clone();
  }
}
