package doxa.cartago;

import cartago.ArtifactId;
import cartago.OPERATION;
import cartago.WorkspaceId;

/** An agent has one in each workspace that it has joined. */
final class Body extends Delegate {
  static boolean isOperation(String name) {
    return name.equals("focus") || name.equals("focusWhenAvailable") || name.equals("stopFocus");
  }

  private Kernel require(String name) {
    Kernel target = kernel$.workspace.find(name);
    if (target == null) {
      failed("Artifact Not Available.");
    }
    return target;
  }

  @OPERATION
  void focus(ArtifactId artifact) {
    Kernel target = require(artifact.getName());
    if (target.id.getWorkspaceId() != artifact.getWorkspaceId()) {
      throw unsupported$("focusing on an artifact by way of its namesake in another workspace");
    }
    observe(target, answerNow().space);
  }

  /** CArtAgO 3 does not wait: the guard for it is not in this artifact. */
  @OPERATION
  void focusWhenAvailable(String name) {
    Kernel target = require(name);
    observe(target, answerNow().space);
  }

  void observe(Kernel target, String space) {
    if (session.observe(target, space)) {
      ArtifactId id = target.id;
      WorkspaceId place = id.getWorkspaceId();
      Object name = Values.nameTerm(id.getName());
      Object placeName = Values.nameTerm(place.getName());
      String type = id.getArtifactType();
      defineObsProperty("focusing", id, name, type, place, placeName, place.getFullName());
    }
  }

  @OPERATION
  void stopFocus(ArtifactId artifact) {
    Kernel target = require(artifact.getName());
    String space = answerNow().space;
    Focus focus = session.focusOn(target);
    if (focus != null) {
      focus.stop(space);
    }
    Object[] template = {artifact, null, null, null, null, null};
    if (hasObsPropertyByTemplate("focusing", template)) {
      removeObsPropertyByTemplate("focusing", template);
    }
  }
}
