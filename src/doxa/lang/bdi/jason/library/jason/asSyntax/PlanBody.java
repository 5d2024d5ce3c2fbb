package jason.asSyntax;

public interface PlanBody extends Term {
  enum BodyType {
    none(""), action(""), internalAction(""), achieve("!"), test("?"), addBel("+"),
    addBelNewFocus("++"), addBelBegin("+<"), addBelEnd("+>"), delBel("-"), delBelNewFocus("--"),
    delAddBel("-+"), achieveNF("!!"), constraint("");

    private final String sign;

    BodyType(String sign) {
      this.sign = sign;
    }

    public String toString() {
      return sign;
    }
  }

  BodyType getBodyType();

  Term getBodyTerm();

  PlanBody getBodyNext();

  boolean isEmptyBody();

  int getPlanSize();

  PlanBody clonePB();
}
