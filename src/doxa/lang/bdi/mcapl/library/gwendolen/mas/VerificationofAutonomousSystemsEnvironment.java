package gwendolen.mas;

import ail.syntax.Action;
import ail.syntax.Message;
import ail.syntax.Predicate;
import doxa.mcapl.DrawingEnvironment;
import java.util.Set;
import java.util.TreeSet;

public abstract class VerificationofAutonomousSystemsEnvironment extends DrawingEnvironment {
  public abstract Set<Predicate> generate_percepts();

  public abstract Set<Message> generate_messages();

  @Override
  protected final Set<Predicate> drawPercepts$(String agent, Action action) {
    return generate_percepts();
  }

  @Override
  protected final Set<Message> drawMessages$(String agent, Action action) {
    return generate_messages();
  }

  @Override
  protected final Set<Message> firstMessages$(String agent) {
    return new TreeSet<Message>();
  }

  @Override
  protected final void drawAtRest$() {
    Set<Predicate> drawn = generate_percepts();
    Set<Message> mail = generate_messages();
    clearPercepts();
    show$(drawn);
    for (String agent : agentmap.keySet()) {
      deliver$(agent, mail);
    }
  }
}
