package jason.asSyntax;

/**
 * Jason numbers these from one counter, which would make each state new. Here an object tells them
 * apart, and the number is only a place in the term for which they were made.
 */
public class UnnamedVar extends VarTerm {
  private final int number;
  /** Null if the number was given. */
  private final Object identity;

  private UnnamedVar(Atom namespace, int number, Object identity) {
    super(namespace, "_" + Math.abs(number));
    this.number = number;
    this.identity = identity;
  }

  public UnnamedVar() {
    this(DefaultNS);
  }

  public UnnamedVar(Atom namespace) {
    this(namespace, 0, new Object());
  }

  public UnnamedVar(int number) {
    this(DefaultNS, number);
  }

  public UnnamedVar(Atom namespace, int number) {
    this(namespace, number, null);
  }

  public static UnnamedVar create(String name) {
    return new UnnamedVar();
  }

  public static UnnamedVar create(Atom namespace, String name) {
    return new UnnamedVar(namespace);
  }

  public static UnnamedVar fresh$(Atom namespace, int place) {
    return new UnnamedVar(namespace, place, new Object());
  }

  public boolean isUnnamedVar() {
    return true;
  }

  public Literal cloneNS(Atom namespace) {
    Literal same = new UnnamedVar(namespace, number, identity);
    return hasAnnot() ? same.setAnnots(getAnnots().cloneLT()) : same;
  }

  public boolean equals(Object other) {
    return other instanceof UnnamedVar that && number == that.number && identity == that.identity;
  }

  public int compareTo(Term other) {
    if (other instanceof UnnamedVar that) {
      return number < that.number ? -1 : equals(that) ? 0 : 1;
    }
    return other == null ? -1 : 1;
  }
}
