package doxa.cartago;

import cartago.ObsProperty;
import cartago.Tuple;
import cartago.WorkspaceId;
import doxa.jason.Codec;
import doxa.jason.Views;
import doxa.terms.Host;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * What one agent is told of one artifact. It all goes into the agent's queue of percepts, as the
 * requests of agentspeak/artifact_events.cpp.
 */
final class Focus {
  /** A property as the agent has last been told of it. */
  private static final class Shown {
    private String space;
    private ObsProperty property;
    private Term[] arguments;
    private Term[] annotations;
  }

  final Kernel artifact;
  boolean isObserving;
  final List<String> spaces = new ArrayList<String>();
  private final Session session;

  /** Sorted by namespace and name, and otherwise by age. */
  private final List<Shown> shown = new ArrayList<Shown>();

  Focus(Session session, Kernel artifact) {
    this.session = session;
    this.artifact = artifact;
  }

  void start(String space) {
    isObserving = true;
    if (!spaces.contains(space)) {
      spaces.add(space);
    }
    for (ObsProperty each : artifact.properties.all()) {
      show(space, each);
    }
  }

  /** In its other namespaces the agent keeps its beliefs, but is told of no more changes. */
  void stop(String space) {
    isObserving = false;
    for (ObsProperty each : artifact.properties.all()) {
      hide(space, each);
    }
    spaces.remove(space);
    if (spaces.isEmpty()) {
      session.focuses.remove(this);
    }
  }

  /** The artifact is gone. */
  void end() {
    for (String space : new ArrayList<String>(orderedSpaces())) {
      stop(space);
    }
  }

  private List<String> orderedSpaces() {
    return spaces.size() == 1 ? spaces : new ArrayList<String>(new HashSet<String>(spaces));
  }

  void tell(Tuple signal, PropertyTable.Changes changes) {
    List<String> ordered = orderedSpaces();
    for (int i = 0; signal != null && i < ordered.size(); i++) {
      Term[] arguments = session.values.terms(signal.getContents());
      send("signal", literal(ordered.get(i), signal.getLabel(), arguments));
    }
    for (String space : ordered) {
      for (ObsProperty each : changes.updated) {
        hide(space, each);
        show(space, each);
      }
    }
    for (String space : ordered) {
      for (ObsProperty each : changes.added) {
        show(space, each);
      }
    }
    for (String space : ordered) {
      for (ObsProperty each : changes.removed) {
        hide(space, each);
      }
    }
  }

  private Shown find(String space, ObsProperty property) {
    for (Shown each : shown) {
      if (each.property == property && each.space.equals(space)) {
        return each;
      }
    }
    return null;
  }

  private static boolean isAfter(Shown one, Shown other) {
    int order = one.space.compareTo(other.space);
    return (order != 0 ? order : one.property.getName().compareTo(other.property.getName())) > 0;
  }

  private void show(String space, ObsProperty property) {
    Shown entry = find(space, property);
    if (entry != null) {
      send("reappears", entry);
      return;
    }
    entry = new Shown();
    entry.space = space;
    entry.property = property;
    entry.arguments = session.values.terms(property.getValues());
    if (property.hasAnnots()) {
      entry.annotations = session.values.terms(property.getAnnots().toArray());
    }
    int place = shown.size();
    while (place > 0 && isAfter(shown.get(place - 1), entry)) {
      place--;
    }
    shown.add(place, entry);
    send("appears", entry);
  }

  private void hide(String space, ObsProperty property) {
    Shown entry = find(space, property);
    if (entry != null) {
      shown.remove(entry);
      send("vanishes", entry);
    }
  }

  private void send(String request, Shown entry) {
    Literal belief = literal(entry.space, entry.property.getName(), entry.arguments);
    send(request, entry.annotations == null ? belief : belief.addAnnots(entry.annotations));
  }

  private static Literal literal(String space, String name, Term[] arguments) {
    Atom namespace = space.equals(Session.DEFAULT_SPACE) ? Literal.DefaultNS : new Atom(space);
    return ASSyntax.createLiteral(namespace, name, arguments);
  }

  private void send(String request, Literal literal) {
    WorkspaceId place = artifact.workspace.id;
    int id = Host.atom(session.values.nameOf(artifact.id));
    int name = Values.encodedName(artifact.id.getName());
    int path = Host.string(place.getFullName());
    int placeId = Host.atom(session.values.nameOf(place));
    session.tell(Views.term(request, Codec.encode(literal), id, name, path, placeId));
  }
}
