package doxa.jason;

import jason.asSyntax.Literal;
import jason.asSyntax.Term;

/** The parts of doxa's form of a deed. */
public final class Deeds {
  private Deeds() {}

  public static String sign(Term deed) {
    return ((Opaque) deed).parts[0].toString();
  }

  public static Term operand(Term deed) {
    Term operand = ((Opaque) deed).parts[1].clone();
    return operand instanceof Literal literal ? literal.forceFullLiteralImpl() : operand;
  }
}
