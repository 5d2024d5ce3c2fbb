package jason.asSyntax;

import doxa.jason.Syntax;
import jason.asSemantics.Unifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

public class LogExpr extends BinaryStructure {
  public static final List<Unifier> EMPTY_UNIF_LIST = Collections.emptyList();

  public enum LogicalOp {
    none(""), not("not "), and(" & "), or(" | ");

    private final String symbol;

    LogicalOp(String symbol) {
      this.symbol = symbol;
    }

    public String toString() {
      return symbol;
    }
  }

  private final LogicalOp operator;

  public LogExpr(LogicalOp operator, LogicalFormula operand) {
    super(operator.toString(), operand);
    this.operator = operator;
  }

  public LogExpr(LogicalFormula left, LogicalOp operator, LogicalFormula right) {
    this(operator, left);
    addTerm(right);
  }

  public static LogicalFormula parseExpr(String text) {
    return Syntax.leniently(Syntax.FORMULA, text) instanceof LogicalFormula read ? read : null;
  }

  public static Iterator<Unifier> createUnifIterator(Unifier... solutions) {
    return Arrays.asList(solutions).iterator();
  }

  public LogicalOp getOp() {
    return operator;
  }

  public LogicalFormula getLHS() {
    return (LogicalFormula) getTerm(0);
  }

  public LogicalFormula getRHS() {
    return (LogicalFormula) getTerm(1);
  }

  public LogicalFormula clone() {
    LogExpr same = new LogExpr(operator, (LogicalFormula) getLHS().clone());
    same.addTerm(isUnary() ? null : getRHS().clone());
    return same;
  }

  public Term capply(Unifier bindings) {
    LogExpr applied = new LogExpr(operator, (LogicalFormula) getLHS().capply(bindings));
    applied.addTerm(isUnary() ? null : (LogicalFormula) getRHS().capply(bindings));
    return applied;
  }
}
