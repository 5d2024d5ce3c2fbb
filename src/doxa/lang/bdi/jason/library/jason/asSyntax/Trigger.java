package jason.asSyntax;

import doxa.jason.Syntax;
import jason.asSemantics.Unifier;

public class Trigger extends Structure {
  public enum TEOperator {
    add, del, goalState;

    public String toString() {
      return this == add ? "+" : this == del ? "-" : "^";
    }
  }

  public enum TEType {
    belief, achieve, test, signal;

    public String toString() {
      return this == achieve ? "!" : this == test ? "?" : "";
    }
  }

  private TEOperator operator;
  private TEType type;
  private Literal literal;
  private boolean isQuoted;

  public Trigger(TEOperator operator, TEType type, Literal literal) {
    super("te");
    this.operator = operator;
    this.type = type;
    this.literal = literal;
  }

  /** `sign` is such as + or -!. */
  public static Trigger of$(String sign, Literal literal) {
    TEOperator operator = TEOperator.values()["+-^".indexOf(sign.charAt(0))];
    TEType goal = sign.endsWith("!") ? TEType.achieve : TEType.test;
    return new Trigger(operator, sign.length() == 1 ? TEType.belief : goal, literal);
  }

  public static Trigger parseTrigger(String text) {
    return (Trigger) Syntax.leniently(Syntax.TRIGGER, text);
  }

  public String sign$() {
    return operator.toString() + type;
  }

  public TEOperator getOperator() {
    return operator;
  }

  public void setTrigOp(TEOperator other) {
    operator = other;
  }

  public TEType getType() {
    return type;
  }

  public void setType(TEType other) {
    type = other;
  }

  public Literal getLiteral() {
    return literal;
  }

  public void setLiteral(Literal other) {
    literal = other;
  }

  public void setAsTriggerTerm(boolean quoted) {
    isQuoted = quoted;
  }

  public int getArity() {
    return 2;
  }

  public Term getTerm(int index) {
    return index == 0 ? new StringTermImpl(sign$()) : index == 1 ? literal : null;
  }

  public void setTerm(int index, Term term) {
    literal = index == 1 ? (Literal) term : literal;
  }

  /** A signal counts as a belief. */
  public boolean sameType(Trigger other) {
    return sign$().equals(other.sign$());
  }

  public boolean isAddition() {
    return operator == TEOperator.add;
  }

  public boolean isMetaEvent() {
    return operator == TEOperator.goalState;
  }

  public boolean isUpdate() {
    return type == TEType.belief;
  }

  public boolean isAchvGoal() {
    return type == TEType.achieve;
  }

  public boolean isGoal() {
    return isAchvGoal() || type == TEType.test;
  }

  public boolean isFailureGoal() {
    return isAchvGoal() && operator == TEOperator.del;
  }

  private Trigger about(Term other) {
    Trigger trigger = new Trigger(operator, type, (Literal) other);
    trigger.isQuoted = isQuoted;
    return trigger;
  }

  public Trigger clone() {
    return about(literal.clone());
  }

  public Trigger capply(Unifier bindings) {
    return about(literal.capply(bindings));
  }

  public PredicateIndicator getPredicateIndicator() {
    String name = sign$() + literal.getFunctor();
    return new PredicateIndicator(literal.getNS(), name, literal.getArity());
  }

  public boolean equals(Object other) {
    return other instanceof Trigger that && operator == that.operator && type == that.type
        && literal.equals(that.literal);
  }

  public String toString() {
    return isQuoted ? "{ " + sign$() + literal + " }" : sign$() + literal;
  }
}
