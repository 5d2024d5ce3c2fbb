package eass.mas.verification;

import ail.syntax.Action;
import ail.syntax.Message;
import ail.syntax.Predicate;
import doxa.mcapl.DrawingEnvironment;
import java.util.Set;

public abstract class EASSVerificationEnvironment extends DrawingEnvironment {
  public abstract Set<Predicate> generate_sharedbeliefs(String agent, Action action);

  public abstract Set<Message> generate_messages(String agent, Action action);

  @Override
  protected final Set<Predicate> drawPercepts$(String agent, Action action) {
    return generate_sharedbeliefs(agent, action);
  }

  @Override
  protected final Set<Message> drawMessages$(String agent, Action action) {
    return generate_messages(agent, action);
  }

  @Override
  protected final Set<Message> firstMessages$(String agent) {
    return generate_messages(agent, null);
  }

  /** MCAPL draws, and then throws away what it has drawn. */
  @Override
  protected final void drawAtRest$() {
    for (String agent : agentmap.keySet()) {
      generate_sharedbeliefs(agent, new Action("done"));
      generate_messages(agent, new Action("done"));
    }
    clearPercepts();
  }
}
