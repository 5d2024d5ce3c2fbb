package doxa.cartago;

import cartago.ObsProperty;
import cartago.Tuple;
import cartago.WorkspaceId;
import doxa.jason.Codec;
import doxa.jason.Views;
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
    for (String space : orderedSpaces()) {
      stop(space);
    }
  }

  private List<String> orderedSpaces() {
    return new ArrayList<String>(spaces.size() == 1 ? spaces : new HashSet<String>(spaces));
  }

  void tell(Tuple signal, PropertyTable.Changes changes) {
    List<String> ordered = orderedSpaces();
    for (int i = 0; signal != null && i < ordered.size(); i++) {
      Term[] arguments = session.values.terms(signal.getContents());
      send("signal", literal(ordered.get(i), signal.getLabel(), arguments, null, "obs_ev"));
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

  private static String keyOf(Shown entry) {
    return entry.space + " " + entry.property.getName();
  }

  private void show(String space, ObsProperty property) {
    Shown entry = find(space, property);
    if (entry != null) {
      send("reappears", beliefOf(entry));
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
    while (place > 0 && keyOf(shown.get(place - 1)).compareTo(keyOf(entry)) > 0) {
      place--;
    }
    shown.add(place, entry);
    send("appears", beliefOf(entry));
  }

  private void hide(String space, ObsProperty property) {
    Shown entry = find(space, property);
    if (entry != null) {
      shown.remove(entry);
      send("vanishes", beliefOf(entry));
    }
  }

  private Literal beliefOf(Shown entry) {
    String name = entry.property.getName();
    return literal(entry.space, name, entry.arguments, entry.annotations, "obs_prop");
  }

  private Literal literal(String space, String name, Term[] arguments, Term[] notes, String type) {
    Atom namespace = space.equals(Session.DEFAULT_SPACE) ? Literal.DefaultNS : new Atom(space);
    Literal literal = ASSyntax.createLiteral(namespace, name, arguments);
    if (notes != null) {
      literal.addAnnots(notes);
    }
    Term id = session.values.term(artifact.id);
    WorkspaceId place = artifact.workspace.id;
    Term path = ASSyntax.createString(place.getFullName());
    return literal.addAnnots(
        ASSyntax.createStructure("artifact_id", id),
        ASSyntax.createStructure("artifact_name", Values.nameTerm(artifact.id.getName())),
        ASSyntax.createStructure("percept_type", new Atom(type)),
        ASSyntax.createStructure("source", new Atom("percept")),
        ASSyntax.createStructure("workspace", path, session.values.term(place)));
  }

  private void send(String request, Literal literal) {
    session.tell(Views.term(request, Codec.encode(literal)));
  }
}
