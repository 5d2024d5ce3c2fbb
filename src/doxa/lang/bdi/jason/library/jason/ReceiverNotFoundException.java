package jason;

import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Term;

public class ReceiverNotFoundException extends JasonException {
  public static final Term RNF = new Atom("receiver_not_found");

  private String receiver;

  public ReceiverNotFoundException() {}

  public ReceiverNotFoundException(String message) {
    super(message, RNF);
  }

  public ReceiverNotFoundException(String message, Exception cause) {
    super(message, RNF, cause);
  }

  public ReceiverNotFoundException(String message, String receiver) {
    this(message);
    addErrorAnnot(ASSyntax.createStructure("agent_not_found", new Atom(receiver)));
    this.receiver = receiver;
  }

  /** Jason has no such method. */
  public String getReceiver() {
    return receiver;
  }
}
