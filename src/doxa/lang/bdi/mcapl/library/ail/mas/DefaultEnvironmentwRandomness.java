package ail.mas;

import ajpf.util.choice.UniformBoolChoice;
import ajpf.util.choice.UniformIntChoice;

public class DefaultEnvironmentwRandomness extends DefaultEnvironment {
  public UniformBoolChoice random_booleans;
  public UniformIntChoice random_ints;

  @Override
  public void setMAS(MAS system) {
    super.setMAS(system);
    random_ints = new UniformIntChoice();
    random_booleans = new UniformBoolChoice(null);
  }
}
