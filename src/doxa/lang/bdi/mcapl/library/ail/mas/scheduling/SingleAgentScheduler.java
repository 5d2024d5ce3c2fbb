package ail.mas.scheduling;

import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import java.util.ArrayList;
import java.util.List;

/** Knows only the jobber that was added last, and takes every name for that one's. */
public class SingleAgentScheduler implements MCAPLScheduler {
  private MCAPLJobber only;
  private boolean isAwake = true;

  @Override
  public String getListenerName() {
    return "scheduler";
  }

  @Override
  public void perceptChanged() {}

  @Override
  public void perceptChanged(String agent) {}

  @Override
  public void addJobber(MCAPLJobber jobber) {
    only = jobber;
    isAwake = true;
  }

  @Override
  public void removeJobber(String name) {}

  @Override
  public void isActive(String name) {
    isAwake = true;
  }

  @Override
  public void notActive(String name) {
    isAwake = false;
  }

  @Override
  public void doNotSchedule(String name) {}

  @Override
  public void resumeScheduling(String name) {}

  @Override
  public List<String> getActiveJobberNames() {
    List<String> names = new ArrayList<String>();
    if (isAwake) {
      names.add(only.getName());
    }
    return names;
  }

  @Override
  public List<MCAPLJobber> getActiveJobbers() {
    return isAwake ? getAvailableJobbers() : new ArrayList<MCAPLJobber>();
  }

  @Override
  public List<MCAPLJobber> getAvailableJobbers() {
    List<MCAPLJobber> one = new ArrayList<MCAPLJobber>();
    one.add(only);
    return one;
  }
}
