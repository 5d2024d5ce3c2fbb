package cartago.tools;

import cartago.Artifact;
import cartago.INTERNAL_OPERATION;
import cartago.OPERATION;

public class Clock extends Artifact {
  private int period = 10;
  private boolean isRunning;

  @OPERATION
  void init() {
    defineObsProperty("nticks", 0);
  }

  @OPERATION
  void setFrequency(int hertz) {
    period = 1000 / hertz;
  }

  @OPERATION
  void start() {
    isRunning = true;
    execInternalOp("ticketing");
  }

  @OPERATION
  void stop() {
    isRunning = false;
  }

  @INTERNAL_OPERATION
  void ticketing() {
    for (; isRunning; await_time(period)) {
      updateObsProperty("nticks", getObsProperty("nticks").intValue() + period);
      signal("tick");
    }
  }
}
