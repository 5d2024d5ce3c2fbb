package ajpf.util.choice;

import ajpf.MCAPLcontroller;
import doxa.lang.Model;

public class UniformIntChoice extends Choice<Integer> {
  public UniformIntChoice() {}

  public UniformIntChoice(MCAPLcontroller controller) {}

  public int nextInt(int bound) {
    if (bound <= 0) {
      throw new IndexOutOfBoundsException("Index 0 out of bounds for length 0");
    }
    int value = Model.uniform(bound);
    if (Model.isRecorded()) {
      Model.note("chooses " + value);
    }
    return value;
  }
}
