package doxa.mcapl;

import ail.mas.DefaultEnvironment;
import ail.mas.MAS;
import ail.mas.scheduling.SingleAgentScheduler;
import ail.syntax.Action;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.syntax.Unifier;
import ail.util.AILexception;
import ajpf.util.choice.UniformBoolChoice;
import ajpf.util.choice.UniformIntChoice;
import java.util.Set;
import java.util.TreeSet;

/**
 * What MCAPL's two verification environments share. Inputs are drawn when the agent first looks,
 * after each action, and once more after it has fallen asleep. What it sends is lost.
 */
public abstract class DrawingEnvironment extends DefaultEnvironment {
  protected UniformBoolChoice random_bool_generator;
  protected UniformIntChoice random_int_generator;

  private boolean hasLooked;
  private boolean hasRead;
  /** How often done() has found the agent asleep since its last action, up to 2. */
  private int rests;

  protected DrawingEnvironment() {
    setScheduler(new SingleAgentScheduler());
  }

  protected abstract Set<Predicate> drawPercepts$(String agent, Action action);

  protected abstract Set<Message> drawMessages$(String agent, Action action);

  protected abstract Set<Message> firstMessages$(String agent);

  protected abstract void drawAtRest$();

  @Override
  public void setMAS(MAS system) {
    super.setMAS(system);
    random_int_generator = new UniformIntChoice();
    random_bool_generator = new UniformBoolChoice(null);
  }

  @Override
  public Set<Predicate> getPercepts(String agent, boolean update) {
    boolean draws = !hasLooked && mas != null;
    Set<Predicate> seen = draws ? drawPercepts$(agent, null) : super.getPercepts(agent, update);
    if (seen == null && !draws) {
      return null;
    }
    Set<Predicate> sorted = new TreeSet<Predicate>();
    sorted.addAll(seen);
    if (draws) {
      show$(sorted);
      hasLooked = true;
    }
    return sorted;
  }

  @Override
  public Set<Message> getMessages(String agent) {
    if (hasRead) {
      return super.getMessages(agent);
    }
    Set<Message> sorted = new TreeSet<Message>();
    sorted.addAll(firstMessages$(agent));
    hasRead = true;
    return sorted;
  }

  protected final void show$(Set<Predicate> drawn) {
    for (Predicate percept : drawn) {
      addPercept(percept);
    }
  }

  protected final void deliver$(String agent, Set<Message> drawn) {
    for (Message message : drawn) {
      addMessage(agent, message);
    }
  }

  @Override
  public Unifier executeAction(String agent, Action action) throws AILexception {
    String name = action.getFunctor();
    if (!name.equals("print") && !name.equals("assert_shared") && !name.equals("remove_shared")) {
      Set<Predicate> drawn = drawPercepts$(agent, action);
      Set<Message> mail = drawMessages$(agent, action);
      clearPercepts();
      show$(drawn);
      deliver$(agent, mail);
    }
    rests = 0;
    if (!(action instanceof SendAction)) {
      return super.executeAction(agent, action);
    }
    if (Platform.keepsLastAction()) {
      lastAgent = agent;
      lastAction = action;
    }
    return new Unifier();
  }

  @Override
  public boolean done() {
    if (getScheduler() == null || !getScheduler().getActiveJobbers().isEmpty()) {
      return false;
    }
    if (rests == 2) {
      return true;
    }
    try {
      if (rests == 1) {
        drawAtRest$();
      }
      rests++;
    } catch (RuntimeException caught) {
      Platform.noteCaught(caught);
    }
    return false;
  }
}
