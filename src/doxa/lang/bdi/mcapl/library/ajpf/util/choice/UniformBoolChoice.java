package ajpf.util.choice;

import ajpf.MCAPLcontroller;
import doxa.lang.Model;

public class UniformBoolChoice extends Choice<Boolean> {
  public UniformBoolChoice(MCAPLcontroller controller) {
    addChoice(0.5, true);
    addChoice(0.5, false);
  }

  public boolean nextBoolean() {
    boolean value = Model.uniform(2) == 0;
    if (Model.isRecorded()) {
      Model.note("chooses " + value);
    }
    return value;
  }
}
