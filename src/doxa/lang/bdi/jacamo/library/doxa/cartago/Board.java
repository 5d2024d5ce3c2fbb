package doxa.cartago;

import cartago.Artifact;
import cartago.ArtifactAlreadyPresentException;
import cartago.ArtifactId;
import cartago.CartagoException;
import cartago.OPERATION;
import cartago.OpFeedbackParam;
import cartago.UnknownArtifactTemplateException;

/** The artifact that is called workspace. */
final class Board extends Artifact {
  @OPERATION
  void createWorkspace(String name) {
    String path = kernel$.workspace.id.getFullName() + "/" + name;
    if (Node.workspace(path) != null) {
      failed("Workspace creation error");
    }
    Node.create(path);
    defineObsProperty("childWsp", name);
  }

  @OPERATION
  void lookupArtifact(String name, OpFeedbackParam<ArtifactId> found) {
    try {
      found.set(kernel$.workspace.lookUp(name));
    } catch (CartagoException missing) {
      failed(missing.toString());
    }
  }

  @OPERATION
  void lookupArtifactByType(String type, OpFeedbackParam<ArtifactId> found) {
    for (ArtifactId each : kernel$.workspace.table().values()) {
      if (each.getArtifactType().replace('$', '.').equals(type)) {
        found.set(each);
        return;
      }
    }
    failed("cartago.ArtifactNotAvailableException");
  }

  @OPERATION
  void getCurrentArtifacts(OpFeedbackParam<String[]> names) {
    names.set(kernel$.workspace.table().keySet().toArray(new String[0]));
  }

  @OPERATION
  void getArtifactList(OpFeedbackParam<ArtifactId[]> all) {
    all.set(kernel$.workspace.table().values().toArray(new ArtifactId[0]));
  }

  @OPERATION
  void makeArtifact(String name, String type) {
    makeArtifact(name, type, new Object[0]);
  }

  @OPERATION
  void makeArtifact(String name, String type, Object[] arguments) {
    makeArtifact(name, type, arguments, new OpFeedbackParam<ArtifactId>());
  }

  @OPERATION
  void makeArtifact(
      String name, String type, Object[] arguments, OpFeedbackParam<ArtifactId> made) {
    try {
      made.set(kernel$.workspace.make(getCurrentOpAgentId(), name, type, arguments));
      defineObsProperty("artifact", made.get(), name, type);
    } catch (UnknownArtifactTemplateException unknown) {
      refuse(name, "unknown template " + type, "unknown_artifact_template", type);
    } catch (ArtifactAlreadyPresentException taken) {
      refuse(name, name + "already present", "artifact_already_present", name);
    } catch (CartagoException thrown) {
      refuse(name, "an error occurred in artifact initialisation", "init_failed", name);
    }
  }

  private void refuse(String name, String why, String code, String subject) {
    failed("artifact " + name + " creation failed: " + why, "makeArtifactFailure", code, subject);
  }

  @OPERATION
  void disposeArtifact(ArtifactId artifact) {
    try {
      kernel$.workspace.dispose(artifact);
    } catch (CartagoException missing) {
      failed(missing.toString());
    }
    kernel$.afterSpeaking();
    if (hasObsPropertyByTemplate("artifact", artifact, null, null)) {
      removeObsPropertyByTemplate("artifact", artifact, null, null);
    }
  }

  @OPERATION
  void linkArtifacts(ArtifactId from, String port, ArtifactId to) {
    try {
      kernel$.workspace.find(from.getName()).link(port, to);
    } catch (CartagoException | NullPointerException missing) {
      failed("Artifact Not Available.");
    }
  }
}
