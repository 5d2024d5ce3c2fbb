package jason.asSyntax;

public abstract class BinaryStructure extends Structure {
  public BinaryStructure(String operator, Term operand) {
    super(operator);
    addTerm(operand);
  }

  public BinaryStructure(Term left, String operator, Term right) {
    this(operator, left);
    addTerm(right);
  }

  public Term getLHS() {
    return getTerm(0);
  }

  public Term getRHS() {
    return getTerm(1);
  }

  public Literal cloneNS(Atom namespace) {
    return copy();
  }

  public String toString() {
    return isUnary() ? getFunctor() + "(" + getTerm(0) + ")"
                     : "(" + getTerm(0) + getFunctor() + getTerm(1) + ")";
  }
}
