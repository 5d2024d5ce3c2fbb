package jason.asSyntax;

import doxa.jason.Opaque;
import doxa.jason.Syntax;
import jason.asSemantics.Unifier;

/** Read only. The first four parts are the label, the trigger, the context and the body. */
public class Plan extends Opaque {
  private final boolean isQuoted;

  private Plan(Term[] parts, boolean isQuoted) {
    super("$plan", parts, false);
    this.isQuoted = isQuoted;
  }

  public static Plan of$(Term[] parts, boolean isQuoted) {
    return new Plan(parts, isQuoted);
  }

  protected Opaque with$(Term[] others) {
    return new Plan(others, isQuoted);
  }

  public static Plan parse(String text) {
    return (Plan) Syntax.leniently(Syntax.PLAN, text);
  }

  public Pred getLabel() {
    Literal label = (Literal) part$(0);
    boolean isMissing = label instanceof Opaque || label.isVar();
    return isMissing || label.getFunctor().equals("p__0") ? null : new LiteralImpl(label);
  }

  public Trigger getTrigger() {
    Trigger trigger = (Trigger) part$(1).clone();
    trigger.setAsTriggerTerm(false);
    return trigger;
  }

  public Trigger getTriggerEvent() {
    return getTrigger();
  }

  public LogicalFormula getContext() {
    return LTrue.equals(part$(2)) ? null : ((Literal) part$(2).clone()).forceFullLiteralImpl();
  }

  public PlanBody getBody() {
    Term deeds = part$(3) instanceof PlanBodyImpl body ? body.deeds$() : part$(3);
    return PlanBodyImpl.of$(deeds, false);
  }

  public boolean isAtomic() {
    return getLabel() != null && getLabel().hasAnnot(new Atom("atomic"));
  }

  public boolean isPlanTerm() {
    return isQuoted;
  }

  public Unifier isRelevant(Trigger event, Unifier given) {
    Unifier bindings = given == null ? new Unifier() : given;
    return bindings.unifiesNoUndo(getTrigger(), event) ? bindings : null;
  }

  public String toASString() {
    return toString();
  }

  public String toString() {
    String text = super.toString();
    return isQuoted ? text : text.substring(2, text.length() - 2) + ".";
  }
}
