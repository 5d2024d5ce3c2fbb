package doxa.jason;

import doxa.terms.Host;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;

/** Between the numbers of doxa's table of terms and Jason's objects. No object keeps a number. */
public final class Codec {
  private Codec() {}

  /** As an argument: a bare name is an Atom. Variable number i is called V_i. */
  public static Term decode(int term) {
    return new Decoder(Host.none()).term(term);
  }

  /** As a belief, a goal or an action: a bare name is a LiteralImpl. */
  public static Literal decodeLiteral(int term) {
    return (Literal) new Decoder(Host.none()).formula(term);
  }

  /** Variables that Java has made get numbers above those of the decoded ones in the term. */
  public static int encode(Term term) {
    return encode(term, 0);
  }

  /** The same, with no new number below `firstFree`. */
  public static int encode(Term term, int firstFree) {
    return Encoder.encode(term, firstFree);
  }
}
