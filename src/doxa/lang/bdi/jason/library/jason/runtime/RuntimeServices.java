package jason.runtime;

import java.util.Collection;

public interface RuntimeServices {
  Collection<String> getAgentsName();

  default Collection<String> getAgentsNames() {
    return getAgentsName();
  }

  int getAgentsQty();

  boolean isRunning();

  void stopMAS(int deadline, boolean stopsMachine, int status) throws Exception;

  default void stopMAS() throws Exception {
    stopMAS(0, true, 0);
  }
}
