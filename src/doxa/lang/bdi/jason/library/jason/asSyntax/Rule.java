package jason.asSyntax;

import jason.asSemantics.Unifier;
import java.util.Map;

public class Rule extends LiteralImpl {
  private final LogicalFormula body;
  private boolean isQuoted;

  public Rule(Literal head, LogicalFormula body) {
    super(head);
    this.body = body;
  }

  public Literal getHead() {
    return new LiteralImpl(this);
  }

  public Literal headClone() {
    return getHead();
  }

  public Literal headCApply(Unifier bindings) {
    return (Literal) super.capply(bindings);
  }

  public LogicalFormula getBody() {
    return body;
  }

  public boolean isRule() {
    return true;
  }

  public boolean isAtom() {
    return false;
  }

  public boolean isGround() {
    return false;
  }

  public boolean isTerm() {
    return isQuoted;
  }

  public void setAsTerm(boolean quoted) {
    isQuoted = quoted;
  }

  private Rule with(Literal head, Term newBody) {
    Rule rule = new Rule(head, (LogicalFormula) newBody);
    rule.isQuoted = isQuoted;
    return rule;
  }

  public Rule clone() {
    return with(this, body.clone());
  }

  public Term capply(Unifier bindings) {
    return with(headCApply(bindings), body.capply(bindings));
  }

  public Literal makeVarsAnnon(Unifier renamed) {
    ((Literal) body).makeVarsAnnon(renamed);
    return super.makeVarsAnnon(renamed);
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    return super.hasVar(variable, bindings) || body.hasVar(variable, bindings);
  }

  public void countVars(Map<VarTerm, Integer> counts) {
    super.countVars(counts);
    body.countVars(counts);
  }

  public boolean equals(Object other) {
    return other instanceof Rule rule && super.equals(rule) && body.equals(rule.body);
  }

  protected int calcHashCode() {
    return super.calcHashCode() + body.hashCode();
  }

  public String toString() {
    String text = super.toString() + " :- " + body;
    return isQuoted ? "{ " + text + " }" : text;
  }
}
