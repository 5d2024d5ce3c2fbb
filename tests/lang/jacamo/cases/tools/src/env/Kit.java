import cartago.Artifact;
import cartago.ArtifactConfig;
import cartago.ArtifactId;
import cartago.ArtifactObsProperty;
import cartago.LINK;
import cartago.OPERATION;
import cartago.ObsProperty;
import cartago.OpFeedbackParam;
import cartago.OperationException;
import jaca.ToProlog;
import java.util.List;

public class Kit extends Artifact {
  private static int disposed;

  void init(long size, float share) {
    defineObsProperty("kit", size, share, true, "x");
    defineObsProperty("twin", 1);
    defineObsProperty("twin", 1);
  }

  @OPERATION
  void read(OpFeedbackParam<String> text) {
    ObsProperty kit = getObsPropertyByTemplate("kit", null, null, true, null);
    text.set(kit + " " + kit.longValue() + kit.floatValue(1) + kit.booleanValue(2) + getCreatorId());
    kit.updateValues(1, 2, 3, 4);
    removeObsProperty("twin");
  }

  @OPERATION
  void spawn(OpFeedbackParam<Object> result) throws OperationException {
    ArtifactId child = makeArtifact("child", Kit.class.getName(), new ArtifactConfig(2, 3));
    execLinkedOp(lookupArtifact("child"), "shape", result);
    await(() -> disposed += 10);
    dispose(child);
  }

  @LINK
  void shape(OpFeedbackParam<Object> result) {
    result.set((ToProlog) () -> "at(" + getId().getName() + ", [1])");
  }

  @OPERATION
  void open(ArtifactObsProperty copy, OpFeedbackParam<Object> first, OpFeedbackParam<Object> all) {
    first.set(copy.intValue() + disposed);
    all.set(List.of("p", "q"));
  }

  @Override
  protected void dispose() {
    disposed++;
  }
}
