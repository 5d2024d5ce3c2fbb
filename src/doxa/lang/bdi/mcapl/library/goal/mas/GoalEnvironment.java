package goal.mas;

import ail.mas.DefaultEnvironment;
import ail.syntax.Predicate;
import goal.syntax.GoalMessage;
import java.util.Set;

public class GoalEnvironment extends DefaultEnvironment implements GOALEnv {
  @Override
  public Set<Predicate> getPercepts(String agent, boolean update) {
    return storedPercepts$(agent);
  }

  @Override
  public void postMessage(GoalMessage message) {
    for (String receiver : message.getReceivers()) {
      addMessage(receiver, message);
    }
  }
}
