import cartago.Artifact;
import cartago.OPERATION;
import cartago.OpFeedbackParam;
import cartago.Tuple;

public class Horn extends Artifact {
  void init(int whole, double real, boolean truth, String word, String list, String term) {
    defineObsProperty("settings", (Object) new Object[] {whole, real, truth, word, list, term});
    defineObsProperty("level", 0);
  }

  @OPERATION
  void whisper() {
    updateObsProperty("level", 1);
    signal(getCurrentOpAgentId(), "psst");
  }

  @OPERATION
  void blow() {
    signal("toot");
  }

  @OPERATION
  void describe(Tuple tuple, OpFeedbackParam<String> text) {
    text.set(tuple + " " + tuple.intContent(0));
  }

  @OPERATION
  void later() {
    new Thread(
            () -> {
              beginExtSession();
              updateObsProperty("level", 9);
              endExtSession();
            })
        .start();
  }
}
