package goal.mas;

import ail.mas.AILEnv;
import goal.syntax.GoalMessage;

public interface GOALEnv extends AILEnv {
  void postMessage(GoalMessage message);
}
