package jason.asSyntax;

import jason.NoValueException;
import jason.asSemantics.Unifier;

/** Jason's parser leaves all arithmetic as it is written, even the sign of -1. */
public class ArithExpr extends Structure implements NumberTerm {
  public enum ArithmeticOp {
    none(""), plus("+"), minus("-"), times("*"), div("/"), mod(" mod "), pow("**"), intdiv(" div ");

    private final String symbol;

    ArithmeticOp(String symbol) {
      this.symbol = symbol;
    }

    public String toString() {
      return symbol;
    }
  }

  private final ArithmeticOp operator;

  public ArithExpr(ArithmeticOp operator, NumberTerm operand) {
    super(operator.toString());
    this.operator = operator;
    addTerm(operand);
  }

  public ArithExpr(NumberTerm left, ArithmeticOp operator, NumberTerm right) {
    this(operator, left);
    addTerm(right);
  }

  public static NumberTerm parseExpr(String text) {
    return DefaultTerm.parse(text) instanceof NumberTerm number ? number : null;
  }

  public ArithmeticOp getOp() {
    return operator;
  }

  public NumberTerm getLHS() {
    return (NumberTerm) getTerm(0);
  }

  public NumberTerm getRHS() {
    return (NumberTerm) getTerm(1);
  }

  public boolean isNumeric() {
    return true;
  }

  public boolean isArithExpr() {
    return true;
  }

  public boolean isStructure() {
    return false;
  }

  public boolean isLiteral() {
    return false;
  }

  public NumberTerm clone() {
    ArithExpr same = new ArithExpr(operator, (NumberTerm) getLHS().clone());
    same.addTerm(isUnary() ? null : getRHS().clone());
    return same;
  }

  public Literal cloneNS(Atom namespace) {
    return copy();
  }

  /** The value; or the same expression, if an operand has none. What is no number gives NaN. */
  public Term capply(Unifier bindings) {
    double[] operands = new double[getArity()];
    for (int i = 0; i < operands.length; i++) {
      Term operand = getTerm(i).capply(bindings);
      if (operand instanceof NumberTermImpl number) {
        operands[i] = number.solve();
      } else {
        return operand instanceof NumberTerm ? clone() : new NumberTermImpl(Double.NaN);
      }
    }
    double sign = operator == ArithmeticOp.minus ? -1 : 1;
    return new NumberTermImpl(isUnary() ? sign * operands[0] : value(operands[0], operands[1]));
  }

  private double value(double left, double right) {
    return switch (operator) {
      case plus -> left + right;
      case minus -> left - right;
      case times -> left * right;
      case div -> left / right;
      case mod -> left % right;
      case pow -> Math.pow(left, right);
      case intdiv -> (int) left / (int) right;
      default -> 0;
    };
  }

  public double solve() throws NoValueException {
    if (capply(null) instanceof NumberTermImpl number) {
      return number.solve();
    }
    throw new NoValueException("Error evaluating " + this + ". It is not ground.");
  }

  public int compareTo(Term other) {
    return other instanceof VarTerm ? -1 : super.compareTo(other);
  }

  public String toString() {
    return "(" + (isUnary() ? "" : getLHS()) + getFunctor() + getTerm(getArity() - 1) + ")";
  }
}
