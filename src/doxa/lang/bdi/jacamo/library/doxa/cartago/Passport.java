package doxa.cartago;

import cartago.OPERATION;
import cartago.OpFeedbackParam;
import cartago.WorkspaceId;

/** The artifact of an agent's session, in the main workspace. */
final class Passport extends Delegate {
  @OPERATION
  void joinWorkspace(String path) {
    joinWorkspace(path, new OpFeedbackParam<WorkspaceId>());
  }

  @OPERATION
  void joinWorkspace(String path, OpFeedbackParam<WorkspaceId> joined) {
    Workspace workspace = Node.workspace(Node.plain(path));
    if (workspace == null) {
      failed("Join Workspace error: null");
    }
    joined.set(workspace.id);
    if (kernel$.current.caller instanceof Request) {
      ((Request) kernel$.current.caller).moveTo(workspace);
    }
    answerNow();
    join(workspace);
  }

  void join(Workspace workspace) {
    if (session.join(workspace)) {
      WorkspaceId id = workspace.id;
      defineObsProperty("joinedWsp", id, Values.nameTerm(id.getName()), id.getFullName());
    }
  }

  @OPERATION
  void quitWorkspace(WorkspaceId id) {
    if (id.getFullName().equals(Node.MAIN)) {
      throw unsupported$("quitting the main workspace");
    }
    if (!session.quit(Node.workspace(id))) {
      failed("Quit Workspace failed.");
    }
    removeObsPropertyByTemplate("joinedWsp", id, null, null);
  }
}
