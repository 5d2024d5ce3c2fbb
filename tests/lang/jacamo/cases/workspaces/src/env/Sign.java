import cartago.Artifact;
import cartago.OPERATION;
import cartago.OpFeedbackParam;

public class Sign extends Artifact {
  @OPERATION
  void where(OpFeedbackParam<String> place) {
    place.set(getId().getWorkspaceId().getFullName() + " " + getId().getName());
  }
}
