import cartago.Artifact;
import cartago.OPERATION;

public class Seats extends Artifact {
  private int free;

  void init(int seats) {
    free = seats;
    defineObsProperty("free", free);
  }

  @OPERATION
  void book() {
    updateObsProperty("free", --free);
  }
}
