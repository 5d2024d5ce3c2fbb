package jason.asSyntax;

import doxa.jason.UnboundList;
import doxa.lang.Model;
import jason.NoValueException;
import jason.asSemantics.Unifier;
import java.util.List;
import java.util.Map;

public class VarTerm extends LiteralImpl implements NumberTerm, UnboundList {
  public VarTerm(String name) {
    super(name);
  }

  public VarTerm(Atom namespace, String name) {
    super(namespace, LPos, name);
  }

  public VarTerm(Atom namespace, Literal model) {
    super(namespace, !model.negated(), model);
  }

  public static VarTerm parseVar(String text) {
    return parseLiteral(text) instanceof VarTerm variable ? variable : null;
  }

  public boolean isVar() {
    return true;
  }

  public boolean isGround() {
    return false;
  }

  public boolean isLiteral() {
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

  public boolean canBeAddedInBB() {
    return false;
  }

  public void addTerm(Term term) {}

  public void setTerm(int index, Term term) {}

  public Literal addTerms(List<Term> more) {
    return this;
  }

  public Literal setTerms(List<Term> all) {
    return this;
  }

  public double solve() throws NoValueException {
    throw new NoValueException("Error evaluating " + this + ". It is not ground!");
  }

  public Term clone() {
    return cloneNS(getNS());
  }

  public Literal cloneNS(Atom namespace) {
    return new VarTerm(namespace, this);
  }

  public ListTerm cloneLT() {
    return (ListTerm) clone();
  }

  /** A literal that is the value gets the variable's namespace, negation and annotations. */
  public Term capply(Unifier bindings) {
    if (bindings == null) {
      return clone();
    }
    Term value = bindings.get(this);
    if (value == null) {
      return hasAnnot() ? copy().setAnnots((ListTerm) getAnnots().capply(bindings)) : clone();
    }
    value = value.capply(bindings);
    if (!value.isLiteral()) {
      return value;
    }
    Literal literal = (Literal) value;
    if (getNS() != DefaultNS) {
      literal = literal.cloneNS((Atom) getNS().capply(bindings));
    }
    if (negated()) {
      literal.setNegated(LNeg);
    }
    if (hasAnnot()) {
      literal = literal.forceFullLiteralImpl();
      ListTerm more = (ListTerm) getAnnots().capply(bindings);
      if (literal.hasAnnot()) {
        literal.addAnnots(more);
      } else {
        literal.setAnnots(more);
      }
    }
    return literal;
  }

  public boolean apply(Unifier bindings) {
    if (bindings.get(this) != null) {
      throw Model.unsupported("apply() on a variable that has a value");
    }
    return false;
  }

  /** The unnamed variable that stands for this one. `renamed` remembers it. */
  VarTerm anonymous$(Unifier renamed) {
    Atom namespace = getNS() instanceof VarTerm open ? open.anonymous$(renamed) : getNS();
    VarTerm known = renamed.deref(this);
    boolean isNew = known.equals(this);
    VarTerm result = UnnamedVar.fresh$(namespace, renamed.size());
    if (isNew) {
      renamed.rename$(this, result);
    } else {
      result = (VarTerm) known.cloneNS(namespace);
    }
    if (hasAnnot() && !result.hasAnnot()) {
      result.setAnnots(getAnnots().cloneLT()).makeVarsAnnon(renamed);
    }
    return result;
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    Term value = bindings == null ? null : bindings.get(this);
    return equals(variable) || value != null && value.hasVar(variable, bindings);
  }

  public void countVars(Map<VarTerm, Integer> counts) {
    counts.merge(this, 1, (before, one) -> before + one);
    super.countVars(counts);
  }

  public boolean subsumes(Term other) {
    return true;
  }

  public boolean equals(Object other) {
    return other instanceof VarTerm variable && !variable.isUnnamedVar()
        && getFunctor().equals(variable.getFunctor());
  }

  protected int calcHashCode() {
    return getFunctor().hashCode();
  }

  public int compareTo(Term other) {
    if (other == null || other.isUnnamedVar()) {
      return -1;
    }
    return other instanceof VarTerm variable ? getFunctor().compareTo(variable.getFunctor()) : 1;
  }
}
