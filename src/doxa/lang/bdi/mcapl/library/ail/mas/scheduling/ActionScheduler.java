package ail.mas.scheduling;

import ajpf.MCAPLJobber;
import ajpf.MCAPLScheduler;
import ajpf.util.VerifyList;
import ajpf.util.VerifyMap;
import java.util.ArrayList;
import java.util.List;

/** Offers a choice only after a percept has changed, or somebody has woken or fallen asleep. */
public class ActionScheduler implements MCAPLScheduler {
  private final VerifyMap<String, MCAPLJobber> jobbers = new VerifyMap<String, MCAPLJobber>();
  private final VerifyList<String> active = new VerifyList<String>();
  private final VerifyList<String> barred = new VerifyList<String>();
  /** Who has ever slept. It matters only to resumeScheduling(), and is kept only for that. */
  private final VerifyList<String> sleepers = new VerifyList<String>();

  private boolean hasChanged = true;
  private boolean hasOtherJobbers;

  @Override
  public String getListenerName() {
    return "scheduler";
  }

  @Override
  public void perceptChanged() {
    hasChanged = true;
  }

  @Override
  public void perceptChanged(String agent) {
    hasChanged = true;
  }

  @Override
  public void addJobber(MCAPLJobber jobber) {
    hasOtherJobbers = true;
    jobbers.put(jobber.getName(), jobber);
    if (!barred.contains(jobber.getName())) {
      active.add(jobber.getName());
    }
  }

  @Override
  public void removeJobber(String name) {
    hasOtherJobbers = true;
    jobbers.remove(name);
    active.remove(name);
  }

  @Override
  public void isActive(String name) {
    hasChanged = true;
    if (!active.contains(name) && !barred.contains(name)) {
      active.add(name);
    }
  }

  @Override
  public void notActive(String name) {
    hasChanged = true;
    if (active.remove(name) && doxa.mcapl.Platform.keepsSleepers() && !sleepers.contains(name)) {
      sleepers.add(name);
    }
  }

  @Override
  public void doNotSchedule(String name) {
    hasChanged = true;
    barred.add(name);
    active.remove(name);
  }

  @Override
  public void resumeScheduling(String name) {
    hasChanged = true;
    barred.remove(name);
    if (!sleepers.contains(name)) {
      active.add(name);
    }
  }

  @Override
  public List<String> getActiveJobberNames() {
    return new ArrayList<String>(active);
  }

  @Override
  public List<MCAPLJobber> getActiveJobbers() {
    return activeJobbers$();
  }

  @Override
  public List<MCAPLJobber> getAvailableJobbers() {
    boolean offers = hasChanged;
    hasChanged = false;
    hasOtherJobbers = false;
    return offers ? activeJobbers$() : new ArrayList<MCAPLJobber>();
  }

  /** Whether nothing has changed since the last offer, and this jobber is awake. */
  public final boolean keeps$(String name) {
    return !hasChanged && !hasOtherJobbers && active.contains(name);
  }

  final List<MCAPLJobber> activeJobbers$() {
    List<MCAPLJobber> found = new VerifyList<MCAPLJobber>();
    for (int i = 0; i < active.size(); i++) {
      found.add(jobbers.get(active.get(i)));
    }
    return found;
  }
}
