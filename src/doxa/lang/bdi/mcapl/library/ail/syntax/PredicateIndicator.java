package ail.syntax;

public final class PredicateIndicator implements Comparable<PredicateIndicator> {
  private final String name;
  private final int size;

  public PredicateIndicator(String functor, int arity) {
    name = functor;
    size = arity;
  }

  public String getFunctor() {
    return name;
  }

  public int getArity() {
    return size;
  }

  @Override
  public int compareTo(PredicateIndicator other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PredicateIndicator && compareTo((PredicateIndicator) other) == 0;
  }

  @Override
  public int hashCode() {
    return 961 * size + name.hashCode();
  }

  @Override
  public String toString() {
    return name + "/" + size;
  }
}
