package shop;

import cartago.Artifact;
import cartago.OPERATION;
import cartago.ObsProperty;
import jason.asSyntax.Atom;

public class Tally extends Artifact {
  void init(double start, String label) {
    defineObsProperty("count", start);
    defineObsProperty("label", label).addAnnot(new Atom("fixed"));
  }

  @OPERATION
  void add(int amount) {
    ObsProperty count = getObsProperty("count");
    count.updateValue(count.doubleValue() + 100);
    count.updateValue(count.doubleValue() - 100 + amount);
  }

  @OPERATION
  void mark(int place) {
    defineObsProperty("mark", place, true);
  }

  @OPERATION
  void unmark(int place) {
    removeObsPropertyByTemplate("mark", place, null);
  }

  @OPERATION
  void ring() {
    getObsProperty("count").updateValue(0);
    signal("rung", getCurrentOpAgentId().getAgentName(), new int[] {1, 2});
  }
}
