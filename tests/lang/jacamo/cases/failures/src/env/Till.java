import cartago.Artifact;
import cartago.INTERNAL_OPERATION;
import cartago.OPERATION;

public class Till extends Artifact {
  void init(int start) {
    defineObsProperty("cash", 100 / start);
  }

  @OPERATION
  void refuse() {
    getObsProperty("cash").updateValue(-1);
    defineObsProperty("debt", 1);
    failed("not today");
  }

  @OPERATION
  void explain(int amount) {
    failed("too much", "limit", amount, "coins");
  }

  @OPERATION
  void crash() {
    getObsProperty("cash").updateValue(-2);
    throw new IllegalStateException("jammed");
  }

  @OPERATION
  void swallow() {
    try {
      failed("caught");
    } catch (Exception ignored) {
      getObsProperty("cash").updateValue(-3);
    }
  }

  @OPERATION
  void rest() {}

  @OPERATION
  void hope() {
    await("noSuchGuard");
  }

  @INTERNAL_OPERATION
  void secret() {
    getObsProperty("cash").updateValue(9);
  }
}
