package doxa.jason;

import doxa.lang.Model;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.util.List;
import java.util.Map;

/**
 * A term for which the model has no class, such as a deed, a call of a function or a set. Java can
 * print it, compare it and hand it back. The functor and parts are those of doxa's own form.
 */
public class Opaque extends Structure {
  final Term[] parts;
  final boolean isFunction;

  protected Opaque(String name, Term[] parts, boolean isFunction) {
    super(name);
    this.parts = parts;
    this.isFunction = isFunction;
  }

  protected Opaque with$(Term[] others) {
    return new Opaque(name$(), others, isFunction);
  }

  protected final String name$() {
    return super.getFunctor();
  }

  protected final Term part$(int index) {
    return parts[index];
  }

  public String getFunctor() {
    throw Model.unsupported("looking into " + this + " from Java");
  }

  public int getArity() {
    return getFunctor().length();
  }

  public Term getTerm(int index) {
    return getTerms().get(index);
  }

  public List<Term> getTerms() {
    throw Model.unsupported("looking into " + this + " from Java");
  }

  public boolean isAtom() {
    return false;
  }

  /** A set, a queue or a map has its contents in the agent. */
  private void refuseCollection() {
    if (name$().equals("$object")) {
      throw Model.unsupported("looking into a set, queue or map of an agent from Java");
    }
  }

  public boolean isSet() {
    refuseCollection();
    return false;
  }

  public boolean isMap() {
    return isSet();
  }

  public boolean isNumeric() {
    return isFunction;
  }

  public boolean isArithExpr() {
    return isFunction;
  }

  public boolean isStructure() {
    return !isFunction && !name$().equals("$object");
  }

  public boolean isLiteral() {
    return isStructure();
  }

  private Term whole() {
    return ASSyntax.createStructure("", parts);
  }

  public boolean isGround() {
    return whole().isGround();
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    return whole().hasVar(variable, bindings);
  }

  public void countVars(Map<VarTerm, Integer> counts) {
    whole().countVars(counts);
  }

  public Term clone() {
    return with$(parts);
  }

  public Literal cloneNS(Atom namespace) {
    return copy();
  }

  public Term capply(Unifier bindings) {
    Opaque applied = with$(((Literal) whole().capply(bindings)).getTermsArray());
    if (isFunction && applied.isGround()) {
      throw Model.unsupported("working out " + applied + " in Java");
    }
    return applied;
  }

  public boolean equals(Object other) {
    return other instanceof Opaque && toString().equals(other.toString());
  }

  protected int calcHashCode() {
    return toString().hashCode();
  }

  public String toString() {
    refuseCollection();
    return Encoder.text(this);
  }
}
