package ail.mas.scheduling;

import ajpf.MCAPLJobber;
import java.util.List;

/** In MCAPL it offers a choice at every step, whatever its count is. So none is kept here. */
public class NActionScheduler extends ActionScheduler {
  public NActionScheduler(int steps) {}

  @Override
  public List<MCAPLJobber> getAvailableJobbers() {
    return activeJobbers$();
  }
}
