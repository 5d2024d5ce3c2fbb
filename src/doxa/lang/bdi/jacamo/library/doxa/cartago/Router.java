package doxa.cartago;

import cartago.ArtifactId;
import cartago.CartagoException;
import cartago.Tuple;
import cartago.WorkspaceId;
import cartago.WorkspaceNotFoundException;
import doxa.jason.Platform;
import doxa.lang.Model;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the artifact for an action: by its annotations, or else by its namespace, or else in the
 * current workspace, the main one and then the others. Tables that are keyed by ids have any order.
 */
final class Router {
  /** The annotation by which doxa tells where the intention has gone. */
  private static final String CURRENT = "doxa_workspace";

  private static final String OWN_OPERATIONS =
      " joinWorkspace createWorkspace lookupArtifact makeArtifact focus focusWhenAvailable"
          + " quitWorkspace ";

  /** The action fails with this message and reason. */
  static final class Refusal extends Exception {
    final Tuple reason;

    Refusal(String message, Tuple reason) {
      super(message);
      this.reason = reason;
    }
  }

  final Object[] arguments;
  boolean isPlainJoin;
  private final Session session;
  private final Structure deed;
  private final String name;
  private Workspace current;
  private ArtifactId artifact;
  private String artifactName;
  private WorkspaceId place;
  private String placeName;

  Router(Session session, Structure deed) {
    this.session = session;
    this.deed = deed;
    name = deed.getFunctor();
    arguments = session.values.objects(deed.getTerms());
    current = session.latest;
  }

  Literal written() {
    Literal copy = deed.copy();
    if (copy.getAnnot(CURRENT) != null) {
      copy.delAnnot(copy.getAnnot(CURRENT));
    }
    return copy;
  }

  Kernel route() throws Refusal, CartagoException {
    if (deed.hasAnnot()) {
      for (Term each : deed.getAnnots()) {
        if (each.isStructure()) {
          readAnnotation((Structure) each);
        }
      }
    }
    boolean takesArtifact = arguments.length > 0 && arguments[0] instanceof ArtifactId;
    if (place == null && name.equals("focus") && takesArtifact) {
      place = ((ArtifactId) arguments[0]).getWorkspaceId();
    }
    if (artifact != null) {
      return within(Node.workspace(artifact.getWorkspaceId()), artifact.getName());
    }
    if (place != null || placeName != null) {
      return within(place != null ? Node.workspace(place) : namedPlace(), artifactName);
    }
    Kernel focused = OWN_OPERATIONS.contains(" " + name + " ") ? null : inNamespace();
    return focused != null ? focused : implicit();
  }

  private void readAnnotation(Structure annotation) throws Refusal {
    String key = annotation.getFunctor();
    Term value = annotation.getTerm(0);
    String text = value instanceof StringTerm ? ((StringTerm) value).getString() : "" + value;
    if (key.equals("art") || key.equals("artifact_name")) {
      artifactName = text;
    } else if (key.equals("wsp")) {
      placeName = text;
    } else if (key.equals(CURRENT)) {
      current = Node.workspace(text);
    } else if (key.equals("aid") || key.equals("artifact_id")) {
      Object named = session.values.object(value);
      artifact = named instanceof ArtifactId ? (ArtifactId) named : artifact;
    } else if (key.equals("wid")) {
      Object named = session.values.object(value);
      place = named instanceof WorkspaceId ? (WorkspaceId) named : place;
    } else {
      Model.warn(Platform.UNKNOWN_ACTION, "CArtAgO has no annotation " + key, null);
      throw new Refusal(
          "Use  error - unknown annotation " + annotation,
          new Tuple("action_failed", written(), new Atom("unknown_annotation")));
    }
  }

  private static <T> T anyOf(List<T> all) {
    return all.isEmpty() ? null : all.get(all.size() == 1 ? 0 : Model.choose(all.size()));
  }

  /** A path is understood only without the name of an artifact. */
  private Workspace namedPlace() {
    List<Workspace> fitting = new ArrayList<Workspace>();
    boolean isPath = artifactName == null && placeName.startsWith("/");
    for (Workspace each : session.joined) {
      if (placeName.equals(isPath ? each.id.getFullName() : each.id.getName())) {
        fitting.add(each);
      }
    }
    return anyOf(fitting);
  }

  private Kernel within(Workspace workspace, String named) throws Refusal, CartagoException {
    if (!session.joined.contains(workspace)) {
      throw new CartagoException("Workspace not joined");
    }
    Kernel found =
        named != null ? workspace.find(named) : workspace.route(session, name, arguments.length);
    if (found == null && named != null) {
      throw new Refusal("Artifact Not Available", new Tuple("artifact_not_available", named));
    }
    if (found == null) {
      warnOfUnknown();
      Term unnamed = session.values.handle(new Unfound(name));
      throw new Refusal("Operation Not Available", new Tuple("operation_not_available", unnamed));
    }
    return found;
  }

  /** CArtAgO hands the agent an object that stands for the request. */
  private record Unfound(String operation) {}

  private Kernel inNamespace() {
    String space = deed.getNS().getFunctor();
    List<Kernel> fitting = new ArrayList<Kernel>();
    for (Focus each : session.focuses) {
      Kernel present = each.artifact.present();
      boolean isThere = !space.equals(Session.DEFAULT_SPACE) && each.spaces.contains(space);
      if (isThere && present == null) {
        throw Model.unsupported("an action in the namespace of an artifact that has gone");
      }
      if (isThere && present.artifact.parameters$(name) >= 0) {
        fitting.add(present);
      }
    }
    return anyOf(fitting);
  }

  private Kernel implicit() throws Refusal, CartagoException {
    boolean takesPath = List.of("createWorkspace", "lookupArtifact", "makeArtifact").contains(name);
    if (name.equals("joinWorkspace") && arguments.length > 0) {
      arguments[0] = absolute((String) arguments[0]);
      isPlainJoin = true;
    }
    if (name.equals("joinWorkspace") || name.equals("quitWorkspace")) {
      return session.passport.kernel$;
    }
    if (takesPath && arguments.length > 0) {
      return within(((String) arguments[0]).contains("/") ? holder() : current, null);
    }
    Kernel found = current.route(session, name, arguments.length);
    found = found != null ? found : session.joined.get(0).route(session, name, arguments.length);
    List<Kernel> others = new ArrayList<Kernel>();
    for (int i = 1; found == null && i < session.joined.size(); i++) {
      Kernel each = session.joined.get(i).route(session, name, arguments.length);
      if (each != null) {
        others.add(each);
      }
    }
    if (found == null && others.isEmpty()) {
      throw unknown();
    }
    return found != null ? found : anyOf(others);
  }

  private String absolute(String path) {
    return path.startsWith("/") ? path : current.id.getFullName() + "/" + path;
  }

  /** Splits the path in the first argument, and leaves its last part there. */
  private Workspace holder() throws CartagoException {
    String path = Node.plain(absolute((String) arguments[0]));
    int slash = path.lastIndexOf('/');
    Workspace workspace = slash < 0 ? null : Node.workspace(path.substring(0, slash));
    if (workspace == null) {
      throw new WorkspaceNotFoundException();
    }
    arguments[0] = path.substring(slash + 1);
    return workspace;
  }

  private void warnOfUnknown() {
    String text = "no artifact within reach of " + session.mind.name + " has the operation ";
    Model.warn(Platform.UNKNOWN_ACTION, text + name + "/" + arguments.length, null);
  }

  private Refusal unknown() {
    warnOfUnknown();
    String call = "( " + name;
    for (Object each : arguments) {
      call += " " + Values.text(each);
    }
    call += " )";
    Term space = new Atom(deed.getNS().getFunctor());
    boolean isTerm = !call.contains("\"");
    Tuple details =
        isTerm ? new Tuple("op", space, call) : new Tuple("op", new Atom("notparsedop"));
    return new Refusal(
        "Action failed: " + written() + ", in namespace " + space + ", operation " + call,
        new Tuple("env_failure", new Tuple("action_failed", new Atom(name), details)));
  }
}
