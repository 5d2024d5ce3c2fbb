package goal.syntax;

import ail.syntax.Literal;
import ail.syntax.Message;
import ail.syntax.Predicate;
import java.util.Set;
import java.util.TreeSet;

/** A mailbox tells these apart by mood and content alone. */
public class GoalMessage extends Message {
  private final Set<String> receivers = new TreeSet<String>();

  /** Not in MCAPL, where only agents make them. */
  public GoalMessage(Message message) {
    super(message.getIlForce(), message.getSender(), null, message.getPropCont());
    receivers.add(message.getReceiver());
  }

  public Set<String> getReceivers() {
    return receivers;
  }

  @Override
  public Predicate toTerm() {
    if (getIlForce() == 3) {
      return new Literal((Predicate) getPropCont());
    }
    Literal mood = new Literal(getIlForce() == 1 ? "int" : "imp");
    mood.addTerm(getPropCont());
    return mood;
  }

  @Override
  protected String sortKey() {
    return toTerm().toString();
  }
}
