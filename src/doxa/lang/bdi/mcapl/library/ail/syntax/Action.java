package ail.syntax;

public class Action extends Predicate {
  public static final int normalAction = 0;
  public static final int sendAction = 1;

  private int kind;

  public Action(String functor) {
    super(functor);
  }

  public Action(String functor, int type) {
    super(functor);
    kind = type;
  }

  public Action(Predicate original, int type) {
    super(original);
    kind = type;
  }

  public Action(Action original) {
    this(original, original.kind);
  }

  public int getActionType() {
    return kind;
  }

  public void setActionType(int type) {
    kind = type;
  }

  public void setLogLevel(int level) {}

  @Override
  public Action clone() {
    return new Action(this);
  }
}
