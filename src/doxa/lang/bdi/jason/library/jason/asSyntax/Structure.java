package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class Structure extends Atom {
  /** Null until there is one, which getTerms() shows. */
  private List<Term> terms;

  public Structure(String functor) {
    super(functor);
  }

  public Structure(Atom namespace, String functor) {
    super(namespace, functor);
  }

  public Structure(String functor, int room) {
    super(functor);
    terms = room > 0 ? new ArrayList<Term>() : null;
  }

  public Structure(Literal model) {
    this(model.getNS(), model);
  }

  public Structure(Atom namespace, Literal model) {
    super(namespace, model);
    for (int i = 0; i < model.getArity(); i++) {
      arguments().add(model.getTerm(i).clone());
    }
  }

  protected Structure(Literal model, Unifier bindings) {
    super(model, bindings);
    for (int i = 0; i < model.getArity(); i++) {
      arguments().add(model.getTerm(i).capply(bindings));
    }
  }

  public static Structure parse(String text) {
    Term term = DefaultTerm.parse(text);
    return term instanceof Atom atom ? of$(atom) : null;
  }

  static Structure of$(Literal literal) {
    return literal instanceof Structure structure ? structure : new Structure(literal);
  }

  private List<Term> arguments() {
    if (terms == null) {
      terms = new ArrayList<Term>();
    }
    return terms;
  }

  public int getArity() {
    return terms == null ? 0 : terms.size();
  }

  public int getTermsSize() {
    return getArity();
  }

  public boolean isUnary() {
    return getArity() == 1;
  }

  public Term getTerm(int index) {
    return terms == null ? null : terms.get(index);
  }

  public List<Term> getTerms() {
    return terms;
  }

  public void addTerm(Term term) {
    if (term != null) {
      arguments().add(term);
    }
  }

  public void delTerm(int index) {
    if (terms != null) {
      terms.remove(index);
    }
  }

  public void setTerm(int index, Term term) {
    arguments().set(index, term);
  }

  public Literal addTerms(List<Term> more) {
    arguments().addAll(more);
    return this;
  }

  public Literal setTerms(List<Term> all) {
    terms = all;
    return this;
  }

  public boolean isStructure() {
    return true;
  }

  public boolean isAtom() {
    return !hasTerm();
  }

  public boolean isGround() {
    for (int i = 0; i < getArity(); i++) {
      if (!getTerm(i).isGround()) {
        return false;
      }
    }
    return true;
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    for (int i = 0; i < getArity(); i++) {
      if (getTerm(i).hasVar(variable, bindings)) {
        return true;
      }
    }
    return false;
  }

  public void countVars(Map<VarTerm, Integer> counts) {
    for (int i = 0; i < getArity(); i++) {
      getTerm(i).countVars(counts);
    }
  }

  public boolean subsumes(Term other) {
    int shared = other.isStructure() ? Math.min(getArity(), ((Structure) other).getArity()) : 0;
    for (int i = 0; i < shared; i++) {
      if (!getTerm(i).subsumes(((Structure) other).getTerm(i))) {
        return false;
      }
    }
    return !other.isVar();
  }

  public Term clone() {
    return new Structure(this);
  }

  public Literal cloneNS(Atom namespace) {
    return new Structure(namespace, this);
  }

  public Term capply(Unifier bindings) {
    return new Structure(this, bindings);
  }

  public boolean apply(Unifier bindings) {
    boolean hasChanged = false;
    for (int i = 0; i < getArity(); i++) {
      Term value = getTerm(i).capply(bindings);
      hasChanged |= !value.equals(getTerm(i));
      setTerm(i, value);
    }
    return hasChanged;
  }

  public Literal makeVarsAnnon(Unifier renamed) {
    for (int i = 0; i < getArity(); i++) {
      if (getTerm(i) instanceof VarTerm variable) {
        setTerm(i, variable.anonymous$(renamed));
      } else if (getTerm(i) instanceof Structure inner) {
        inner.makeVarsAnnon(renamed);
      }
    }
    return this;
  }

  /** Negation and annotations are for subclasses to compare. */
  public boolean equals(Object other) {
    if (other == this) {
      return true;
    }
    if (!(other instanceof Structure)) {
      return isAtom() && super.equals(other);
    }
    Structure that = (Structure) other;
    if (that.isVar() || !hasNameOf$(that) || getArity() != that.getArity()) {
      return false;
    }
    for (int i = 0; i < getArity(); i++) {
      if (!getTerm(i).equals(that.getTerm(i))) {
        return false;
      }
    }
    return true;
  }

  protected int calcHashCode() {
    int hash = super.calcHashCode();
    for (int i = getArity() - 1; i >= 0; i--) {
      hash += getTerm(i).hashCode() * (7 + i);
    }
    return hash;
  }

  public String toString() {
    String text = prefix$(getNS()) + (negated() ? "~" : "") + getFunctor();
    for (int i = 0; i < getArity(); i++) {
      text += (i == 0 ? "(" : ",") + getTerm(i).toString();
    }
    return text + (hasTerm() ? ")" : "") + (hasAnnot() ? getAnnots().toString() : "");
  }
}
