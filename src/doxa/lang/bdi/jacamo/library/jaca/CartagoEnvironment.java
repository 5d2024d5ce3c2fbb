package jaca;

import doxa.cartago.Node;
import doxa.lang.Model;
import jason.environment.Environment;

public class CartagoEnvironment extends Environment {
  @Override
  public void init(String[] arguments) {
    for (String each : arguments) {
      if (!each.equals("standalone") && !each.equals("infrastructure") && !each.equals("-debug")) {
        throw Model.unsupported("jaca.CartagoEnvironment with the argument " + each);
      }
    }
    Node.start();
  }
}
