package ajpf.util.choice;

import ajpf.MCAPLcontroller;

public class ProbBoolChoice extends Choice<Boolean> {
  public ProbBoolChoice(MCAPLcontroller controller, Double probability) {
    addChoice(probability, true);
    addChoice(1 - probability, false);
  }

  public boolean nextBoolean() {
    return get_choice();
  }
}
