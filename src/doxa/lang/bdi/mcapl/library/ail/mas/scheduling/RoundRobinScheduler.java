package ail.mas.scheduling;

import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import ajpf.util.VerifyList;
import ajpf.util.VerifyMap;
import java.util.ArrayList;
import java.util.List;

/** The turn is an index into the sorted names, so one who wakes can shift it. */
public class RoundRobinScheduler implements MCAPLScheduler {
  private final VerifyMap<String, MCAPLJobber> jobbers = new VerifyMap<String, MCAPLJobber>();
  private final VerifyList<String> active = new VerifyList<String>();
  private int next;

  public int getTurn() {
    return next;
  }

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
    jobbers.put(jobber.getName(), jobber);
    active.add(jobber.getName());
  }

  @Override
  public void removeJobber(String name) {
    jobbers.remove(name);
    active.remove(name);
  }

  @Override
  public void isActive(String name) {
    if (!active.contains(name)) {
      active.add(name);
    }
  }

  @Override
  public void notActive(String name) {
    int place = active.indexOf(name);
    if (place >= 0) {
      active.remove(place);
      next -= place <= next ? 1 : 0;
    }
  }

  @Override
  public void doNotSchedule(String name) {
    active.remove(name);
  }

  @Override
  public void resumeScheduling(String name) {
    active.add(name);
  }

  @Override
  public List<String> getActiveJobberNames() {
    return new ArrayList<String>(active);
  }

  @Override
  public List<MCAPLJobber> getActiveJobbers() {
    List<MCAPLJobber> found = new VerifyList<MCAPLJobber>();
    for (int i = 0; i < active.size(); i++) {
      found.add(jobbers.get(active.get(i)));
    }
    return found;
  }

  @Override
  public List<MCAPLJobber> getAvailableJobbers() {
    List<MCAPLJobber> one = new ArrayList<MCAPLJobber>();
    if (!active.isEmpty()) {
      one.add(jobbers.get(active.get(next)));
      next = (next + 1) % active.size();
    }
    return one;
  }
}
