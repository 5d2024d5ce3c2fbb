package jason.asSyntax;

import jason.asSemantics.Unifier;

public class RelExpr extends BinaryStructure {
  public enum RelationalOp {
    none(""), gt(" > "), gte(" >= "), lt(" < "), lte(" <= "), eq(" == "), dif(" \\== "),
    unify(" = "), literalBuilder(" =.. ");

    private final String symbol;

    RelationalOp(String symbol) {
      this.symbol = symbol;
    }

    public String toString() {
      return symbol;
    }
  }

  private final RelationalOp operator;

  public RelExpr(Term left, RelationalOp operator, Term right) {
    super(left, operator.toString(), right);
    this.operator = operator;
  }

  public static LogicalFormula parseExpr(String text) {
    return LogExpr.parseExpr(text);
  }

  public RelationalOp getOp() {
    return operator;
  }

  public LogicalFormula clone() {
    return new RelExpr(getLHS().clone(), operator, getRHS().clone());
  }

  public Term capply(Unifier bindings) {
    return new RelExpr(getLHS().capply(bindings), operator, getRHS().capply(bindings));
  }
}
