package jason.asSyntax;

import doxa.jason.Deeds;
import doxa.jason.Opaque;
import doxa.lang.Model;

/** Read only. Its one part is the list of deeds. */
public class PlanBodyImpl extends Opaque implements PlanBody {
  private final boolean isQuoted;

  private PlanBodyImpl(Term deeds, boolean isQuoted) {
    super("", new Term[] {deeds}, false);
    this.isQuoted = isQuoted;
  }

  public static PlanBodyImpl of$(Term deeds, boolean isQuoted) {
    return new PlanBodyImpl(deeds, isQuoted);
  }

  protected Opaque with$(Term[] others) {
    return new PlanBodyImpl(others[0], isQuoted);
  }

  public ListTerm deeds$() {
    return (ListTerm) part$(0);
  }

  public boolean isPlanBody() {
    return true;
  }

  public boolean isEmptyBody() {
    return deeds$().isEmpty();
  }

  public int getPlanSize() {
    return deeds$().size();
  }

  public BodyType getBodyType() {
    if (isEmptyBody()) {
      return BodyType.none;
    }
    String sign = Deeds.sign(deeds$().getTerm());
    for (BodyType type : BodyType.values()) {
      if (type.toString().equals(sign)) {
        return type;
      }
    }
    return switch (sign) {
      case "action", "variable" -> BodyType.action;
      case "internal" -> BodyType.internalAction;
      case "test" -> BodyType.constraint;
      default -> throw Model.unsupported("looking into " + this + " from Java");
    };
  }

  public Term getBodyTerm() {
    return getBodyType() == BodyType.none ? null : Deeds.operand(deeds$().getTerm());
  }

  public PlanBody getBodyNext() {
    return getPlanSize() < 2 ? null : new PlanBodyImpl(deeds$().getNext(), isQuoted);
  }

  public PlanBody clonePB() {
    return this;
  }

  public String toString() {
    String text = isEmptyBody() ? "{ }" : super.toString();
    return isQuoted ? text : text.substring(1, text.length() - 1).trim();
  }
}
