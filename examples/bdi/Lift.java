import ail.mas.DefaultEnvironment;
import ail.syntax.Action;
import ail.syntax.NumberTerm;
import ail.syntax.NumberTermImpl;
import ail.syntax.Predicate;
import ail.syntax.Unifier;
import ail.util.AILexception;
import java.util.Random;

/** A lift whose door jams one time in ten, but never twice. */
public class Lift extends DefaultEnvironment {
  enum Door {
    OPEN,
    JAMMED,
    CLOSED
  }

  private final Random random = new Random();
  private Door door = Door.OPEN;
  private int floor;

  @Override
  public Unifier executeAction(String agent, Action action) throws AILexception {
    switch (action.getFunctor()) {
      case "close":
        close();
        break;
      case "go":
        go((int) ((NumberTerm) action.getTerm(0)).solve());
        break;
      default:
        break;
    }
    return super.executeAction(agent, action);
  }

  private void close() {
    if (door == Door.OPEN && random.nextDouble() < 0.1) {
      door = Door.JAMMED;
    } else {
      door = Door.CLOSED;
      addPercept(new Predicate("closed"));
    }
  }

  private void go(int target) {
    floor = target;
    Predicate at = new Predicate("at");
    at.addTerm(new NumberTermImpl(floor));
    addPercept(at);
  }
}
