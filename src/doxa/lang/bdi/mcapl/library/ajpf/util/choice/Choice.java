package ajpf.util.choice;

import ajpf.MCAPLcontroller;
import doxa.lang.Model;
import java.util.ArrayList;
import java.util.Arrays;

public class Choice<O> {
  private final ArrayList<O> options = new ArrayList<O>();
  private double[] chances = new double[0];

  protected MCAPLcontroller control;

  public Choice() {}

  public Choice(MCAPLcontroller controller) {
    control = controller;
  }

  public void addChoice(double probability, O option) {
    chances = Arrays.copyOf(chances, chances.length + 1);
    chances[options.size()] = probability;
    options.add(option);
  }

  public void clearChoices() {
    options.clear();
    chances = new double[0];
  }

  /** As when MCAPL runs: the options share out a probability of 1, and the last takes the rest. */
  public int choose() {
    options.get(0);
    double[] shares = new double[chances.length];
    double rest = 1;
    for (int i = 0; i < shares.length; i++) {
      shares[i] = i == shares.length - 1 ? rest : Math.max(0, Math.min(rest, chances[i]));
      rest -= shares[i];
      rest = rest < 1e-15 ? 0 : rest;
    }
    return Model.weighted(shares);
  }

  public O get_choice() {
    O option = options.get(choose());
    if (Model.isRecorded()) {
      Model.note("chooses " + doxa.mcapl.Subject.textOf(option));
    }
    return option;
  }
}
