package ajpf;

import java.util.List;

public interface MCAPLScheduler extends PerceptListener {
  void addJobber(MCAPLJobber jobber);

  void removeJobber(String name);

  void isActive(String name);

  void notActive(String name);

  void doNotSchedule(String name);

  void resumeScheduling(String name);

  List<String> getActiveJobberNames();

  List<MCAPLJobber> getActiveJobbers();

  /** Those that may take the next step. If there are none, the last one goes on. */
  List<MCAPLJobber> getAvailableJobbers();
}
