package jason.asSyntax;

import java.io.Serializable;

public final class PredicateIndicator implements Comparable<PredicateIndicator>, Serializable {
  private final Atom namespace;
  private final String functor;
  private final int arity;

  public PredicateIndicator(String functor, int arity) {
    this(Literal.DefaultNS, functor, arity);
  }

  public PredicateIndicator(Atom namespace, String functor, int arity) {
    this.namespace = namespace;
    this.functor = functor;
    this.arity = arity;
  }

  public String getFunctor() {
    return functor;
  }

  public int getArity() {
    return arity;
  }

  public Atom getNS() {
    return namespace;
  }

  public boolean equals(Object other) {
    return other instanceof PredicateIndicator that && arity == that.arity
        && functor.equals(that.functor) && namespace.equals(that.namespace);
  }

  public int hashCode() {
    return 961 * arity * namespace.hashCode() + functor.hashCode();
  }

  public int compareTo(PredicateIndicator other) {
    int order = namespace.compareTo(other.namespace);
    order = order != 0 ? order : functor.compareTo(other.functor);
    return order != 0 ? order : Integer.compare(arity, other.arity);
  }

  public String toString() {
    return Atom.prefix$(namespace) + functor + "/" + arity;
  }
}
