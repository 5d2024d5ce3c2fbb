package doxa.cartago;

import cartago.AgentId;
import cartago.ArtifactId;
import doxa.jason.Mind;
import jason.asSemantics.ActionExec;
import java.util.ArrayList;
import java.util.List;

/** Where an agent is, and what it observes. */
public final class Session {
  static final String DEFAULT_SPACE = "default";

  public final Values values = new Values();
  final Mind mind;

  /** It can still act in one that it has quit. */
  final List<Workspace> joined = new ArrayList<Workspace>();

  /** The one that it has joined last. */
  Workspace latest;

  Passport passport;
  boolean isClosed;
  final List<Focus> focuses = new ArrayList<Focus>();
  private final List<Kernel> delegates = new ArrayList<Kernel>();

  Session(Mind mind) {
    this.mind = mind;
  }

  void begin() {
    Workspace main = Node.workspace(Node.MAIN);
    passport = new Passport();
    passport.session = this;
    passport.join(main);
    passport.kernel$.runAlone(() -> {});
  }

  public void act(ActionExec action) {
    new Request(this, action).send();
  }

  /** The agent carries out the request when it next perceives. */
  void tell(int request) {
    if (!isClosed) {
      mind.later(request);
    }
  }

  boolean is(AgentId agent) {
    return agent != null && agent.getAgentName().equals(mind.name);
  }

  AgentId idIn(Workspace workspace) {
    return new AgentId(mind.name, workspace.id);
  }

  List<Kernel> delegatesIn(Workspace workspace) {
    List<Kernel> found = new ArrayList<Kernel>();
    for (Kernel each : delegates) {
      if (each.workspace == workspace) {
        found.add(each);
      }
    }
    return found;
  }

  /** Null if it is not there. */
  Body bodyIn(Workspace workspace) {
    List<Kernel> found = delegatesIn(workspace);
    return found.isEmpty() ? null : (Body) found.get(0).artifact;
  }

  /** Whether the workspace is new to it. */
  boolean join(Workspace workspace) {
    latest = workspace;
    if (joined.contains(workspace)) {
      return false;
    }
    joined.add(workspace);
    delegate(workspace, new Body(), "body_", "cartago.AgentBodyArtifact");
    if (joined.size() == 1) {
      delegate(workspace, passport, "session_", "cartago.AgentSessionArtifact");
    }
    return true;
  }

  private void delegate(Workspace workspace, Delegate artifact, String prefix, String type) {
    artifact.session = this;
    ArtifactId id = new ArtifactId(prefix + mind.name, type, idIn(workspace));
    delegates.add(new Kernel(workspace, artifact, id));
    observe(artifact.kernel$, DEFAULT_SPACE);
  }

  /** What it believes of the artifacts there stays as it is. False if it is not there. */
  boolean quit(Workspace workspace) {
    Body body = bodyIn(workspace);
    if (body == null) {
      return false;
    }
    focusOn(body.kernel$).end();
    delegates.remove(body.kernel$);
    body.kernel$.isDisposed = true;
    for (Focus each : focuses) {
      each.isObserving = each.isObserving && each.artifact.workspace != workspace;
    }
    return true;
  }

  /** Null if it has never focused on it, or has stopped. */
  Focus focusOn(Kernel artifact) {
    for (Focus each : focuses) {
      if (each.artifact == artifact) {
        return each;
      }
    }
    return null;
  }

  /** Whether it was not observing it yet. */
  boolean observe(Kernel artifact, String space) {
    if (focusOn(artifact) == null) {
      focuses.add(new Focus(this, artifact));
    }
    boolean isNew = !focusOn(artifact).isObserving;
    focusOn(artifact).start(space);
    return isNew;
  }

  /** How strong a claim the artifact has on its actions. */
  int rankOf(Kernel artifact) {
    Focus focus = focusOn(artifact);
    return is(artifact.id.getCreatorId()) ? 2 : focus != null && focus.isObserving ? 1 : 0;
  }
}
