package ail.syntax;

/** Its arguments are the content and the receiver. */
public class SendAction extends Action {
  private final int force;
  private Message message;

  public SendAction(Term receiver, int ilf, Term content) {
    super("send", sendAction);
    addTerm(content);
    addTerm(receiver);
    force = ilf;
  }

  public SendAction(Action original, int ilf) {
    super(original, sendAction);
    force = ilf;
  }

  public int getILF() {
    return force;
  }

  public Term getContent() {
    return getTerm(0);
  }

  public Term getReceiver() {
    return getTerm(1);
  }

  public String getRecieverAsString() {
    Term receiver = getReceiver();
    return receiver.isString() ? ((StringTerm) receiver).getString() : receiver.toString();
  }

  public Message getMessage(String sender) {
    if (message == null) {
      message = new Message(force, sender, getRecieverAsString(), getContent());
    }
    return message;
  }

  @Override
  public SendAction clone() {
    return new SendAction(this, force);
  }

  @Override
  public String toString() {
    return super.toString() + force;
  }
}
