package doxa.cartago;

import cartago.AgentId;
import cartago.ArtifactAlreadyPresentException;
import cartago.ArtifactConfigurationFailedException;
import cartago.ArtifactId;
import cartago.ArtifactNotAvailableException;
import cartago.CartagoException;
import cartago.UnknownArtifactTemplateException;
import cartago.WorkspaceId;
import cartago.WorkspaceNotFoundException;
import cartago.tools.Console;
import cartago.tools.TupleSpace;
import doxa.lang.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class Workspace {
  final WorkspaceId id;

  /**
   * In the order of their making. The agents' bodies and sessions are kept with the agents, since
   * nothing depends on the order in which those have come.
   */
  private final List<Kernel> artifacts = new ArrayList<Kernel>();

  Workspace(String path) {
    id = new WorkspaceId(path);
    AgentId manager = new AgentId("workspace-manager", id);
    install(manager, "workspace", "cartago.WorkspaceArtifact", new Board());
    install(manager, "system", "cartago.SystemArtifact", new Unmodelled());
    install(manager, "manrepo", "cartago.ManRepoArtifact", new Unmodelled());
    install(manager, "console", "cartago.tools.Console", new Console());
    install(manager, "blackboard", "cartago.tools.TupleSpace", new TupleSpace());
  }

  Kernel install(AgentId creator, String name, String type, Reflected artifact) {
    Kernel kernel = new Kernel(this, artifact, new ArtifactId(name, type, creator));
    artifacts.add(kernel);
    return kernel;
  }

  Kernel find(String name) {
    boolean mayBeDelegate = name.startsWith("body_") || name.startsWith("session_");
    List<Kernel> all = mayBeDelegate ? all() : artifacts;
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).id.getName().equals(name)) {
        return all.get(i);
      }
    }
    return null;
  }

  private List<Kernel> all() {
    List<Kernel> all = new ArrayList<Kernel>(artifacts);
    for (Session each : Node.sessions) {
      all.addAll(each.delegatesIn(this));
    }
    return all;
  }

  /** In the order of CArtAgO's table. */
  Map<String, ArtifactId> table() {
    Map<String, ArtifactId> table = new HashMap<String, ArtifactId>();
    for (Kernel each : all()) {
      table.put(each.id.getName(), each.id);
    }
    return table;
  }

  /** A name, or one in a child workspace. */
  public ArtifactId lookUp(String name) throws CartagoException {
    int slash = name.lastIndexOf('/');
    Workspace holder = this;
    if (slash >= 0) {
      boolean isChild = name.indexOf('/') == slash;
      holder = isChild ? Node.workspace(id.getFullName() + "/" + name.substring(0, slash)) : null;
    }
    Kernel found = holder == null ? null : holder.find(name.substring(slash + 1));
    if (found == null) {
      throw slash < 0 ? new ArtifactNotAvailableException() : new WorkspaceNotFoundException();
    }
    return found.id;
  }

  public ArtifactId make(AgentId creator, String name, String type, Object[] arguments)
      throws CartagoException {
    if (find(name) != null) {
      throw new ArtifactAlreadyPresentException();
    }
    if (creator == null) {
      throw Model.unsupported("making an artifact in an internal operation");
    }
    Reflected artifact = Node.instantiate(type);
    if (artifact == null) {
      throw new UnknownArtifactTemplateException();
    }
    Kernel kernel = install(new AgentId(creator.getAgentName(), id), name, type, artifact);
    if (!kernel.start(arguments)) {
      artifacts.remove(kernel);
      kernel.isDisposed = true;
      throw new ArtifactConfigurationFailedException();
    }
    return kernel.id;
  }

  public void dispose(ArtifactId named) throws CartagoException {
    Kernel kernel = find(named.getName());
    if (kernel == null) {
      throw new ArtifactNotAvailableException();
    }
    if (!artifacts.remove(kernel)) {
      throw Model.unsupported("disposing of an agent's body or session");
    }
    kernel.isDisposed = true;
    for (Focus each : kernel.observers(null)) {
      each.end();
    }
    kernel.artifact.dispose$();
  }

  /**
   * The artifact that gets an operation, or null. Of those that have it, that is the first that the
   * agent has made, or else the first that it observes, or else the first.
   */
  Kernel route(Session agent, String name, int arguments) {
    List<Kernel> all = agent.delegatesIn(this);
    all.addAll(artifacts);
    for (String key : new String[] {name + "/" + arguments, name + "/_"}) {
      Kernel best = null;
      int highest = -1;
      for (Kernel each : all) {
        if (each.artifact.parameters$(key) >= 0 && agent.rankOf(each) > highest) {
          best = each;
          highest = agent.rankOf(each);
        }
      }
      if (best != null) {
        return best;
      }
    }
    if (Body.isOperation(name) && agent.delegatesIn(this).isEmpty()) {
      throw Model.unsupported(name + " in a workspace that the agent has quit");
    }
    return null;
  }
}
