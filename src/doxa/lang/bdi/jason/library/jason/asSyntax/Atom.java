package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.util.Iterator;

public class Atom extends Literal {
  private final String functor;
  private final Atom namespace;

  public Atom(String functor) {
    this(DefaultNS, functor);
  }

  protected Atom(Atom namespace, String functor) {
    this.namespace = namespace;
    this.functor = functor;
  }

  public Atom(Literal model) {
    this(model.getNS(), model);
  }

  public Atom(Literal model, Unifier bindings) {
    this((Atom) model.getNS().capply(bindings), model);
  }

  public Atom(Atom namespace, Literal model) {
    this(namespace, model.getFunctor());
  }

  public static Atom in$(Atom namespace, String functor) {
    return new Atom(namespace, functor);
  }

  static String prefix$(Atom namespace) {
    return namespace == DefaultNS ? "" : namespace + "::";
  }

  public String getFunctor() {
    return functor;
  }

  public Atom getNS() {
    return namespace;
  }

  public boolean isAtom() {
    return true;
  }

  public Term clone() {
    return this;
  }

  public Term capply(Unifier bindings) {
    return getNS().isVar() ? new Atom(this, bindings) : this;
  }

  public Literal cloneNS(Atom other) {
    return new Atom(other, this);
  }

  public boolean equals(Object other) {
    return other == this || other instanceof Atom atom && atom.isAtom() && hasNameOf$(atom);
  }

  final boolean hasNameOf$(Atom other) {
    return functor.equals(other.functor) && getNS().equals(other.getNS());
  }

  protected int calcHashCode() {
    return functor.hashCode() + getNS().hashCode();
  }

  /** Numbers, lists, literals, variables. A string and a literal go by their text. */
  public int compareTo(Term other) {
    if (other == null) {
      return -1;
    }
    if (other.isNumeric()) {
      return 1;
    }
    if (isList() != other.isList()) {
      return isList() ? -1 : 1;
    }
    if (other.isVar()) {
      return -1;
    }
    return other instanceof Literal literal ? compareParts(literal) : super.compareTo(other);
  }

  private int compareParts(Literal other) {
    if (!getNS().equals(other.getNS())) {
      return getNS().compareTo(other.getNS());
    }
    int order = functor.compareTo(other.getFunctor());
    order = order != 0 ? order : Boolean.compare(negated(), other.negated());
    for (int i = 0; order == 0 && i < getArity() && i < other.getArity(); i++) {
      order = getTerm(i).compareTo(other.getTerm(i));
    }
    order = order != 0 ? order : Integer.compare(getArity(), other.getArity());
    return order != 0 ? order : compareAnnotations(getAnnots(), other.getAnnots());
  }

  private static int compareAnnotations(ListTerm left, ListTerm right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    Iterator<Term> lefts = left.iterator();
    Iterator<Term> rights = right.iterator();
    int order = 0;
    while (order == 0 && lefts.hasNext() && rights.hasNext()) {
      order = lefts.next().compareTo(rights.next());
    }
    return order != 0 ? order : Integer.compare(left.size(), right.size());
  }

  public String toString() {
    return getNS() == DefaultNS ? functor : prefix$(namespace) + functor;
  }
}
