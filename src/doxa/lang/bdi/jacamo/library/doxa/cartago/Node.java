package doxa.cartago;

import cartago.WorkspaceId;
import doxa.jason.Mind;
import doxa.jason.Platform;
import doxa.lang.Model;
import jaca.CAgentArch;
import jason.JasonException;
import jason.architecture.AgArch;
import jason.asSemantics.TransitionSystem;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.List;

/** All workspaces, and all agents that use them. */
public final class Node {
  static final String MAIN = "/main";

  /** In the order of the agents. */
  static List<Session> sessions;

  /** Whether some program can tell which workspaces and artifacts it believes itself to be at. */
  static boolean arePlacesWatched;

  /** Sorted by path. */
  private static List<Workspace> workspaces;

  private Node() {}

  public static void start() {
    sessions = new ArrayList<Session>();
    workspaces = new ArrayList<Workspace>();
    arePlacesWatched = Templates.arePlacesWatched();
    create(MAIN);
  }

  static Workspace create(String path) {
    int place = 0;
    while (place < workspaces.size()
        && workspaces.get(place).id.getFullName().compareTo(path) < 0) {
      place++;
    }
    workspaces.add(place, new Workspace(path));
    return workspaces.get(place);
  }

  /** Null if there is none. */
  static Workspace workspace(String path) {
    for (Workspace each : workspaces) {
      if (each.id.getFullName().equals(path)) {
        return each;
      }
    }
    return null;
  }

  static Workspace workspace(WorkspaceId id) {
    return workspace(id.getFullName());
  }

  /** Without empty parts and dots. CArtAgO takes the part after two dots as a name. */
  static String plain(String path) {
    String done = "";
    boolean isName = false;
    for (String part : path.split("/")) {
      if (part.equals("..") && !isName) {
        if (done.lastIndexOf('/') <= 0) {
          throw Model.unsupported("a path that leads out of the main workspace");
        }
        done = done.substring(0, done.lastIndexOf('/'));
        isName = true;
      } else if (!part.isEmpty() && (isName || !part.equals("."))) {
        done += "/" + part;
        isName = false;
      }
    }
    return done;
  }

  /** Null if reflection could not make it. */
  static Reflected instantiate(String type) {
    if (type.startsWith("ora4mas.") || type.startsWith("moise.")) {
      throw Model.unsupported("a Moise organisation");
    }
    try {
      Reflected made = (Reflected) Templates.make(type);
      if (made == null) {
        Model.warn(Platform.EXCEPTION, "CArtAgO cannot make an artifact of " + type, null);
      }
      return made;
    } catch (Exception thrown) {
      Model.warn(Platform.EXCEPTION, "a new " + type + " throws " + thrown, thrown);
      return null;
    }
  }

  /** Null for an agent that has no part in CArtAgO. */
  public static Session sessionOf(String agent) {
    for (int i = 0; sessions != null && i < sessions.size(); i++) {
      if (sessions.get(i).mind.name.equals(agent)) {
        return sessions.get(i);
      }
    }
    return null;
  }

  /** For an internal action that takes so many arguments. */
  public static Values valuesOf(TransitionSystem system, Term[] arguments, int count)
      throws JasonException {
    Session session = sessionOf(system.getAgArch().getAgName());
    if (session == null || arguments.length != count) {
      throw new JasonException("it takes " + count + " arguments, from an agent in a workspace");
    }
    return session.values;
  }

  /** Some internal actions take the outermost architecture for CArtAgO's. */
  public static void requireOutermost(AgArch first) {
    if (first.getNextAgArch() != null && !(first instanceof CAgentArch)) {
      throw new ClassCastException(first.getClass().getName() + " is no jaca.CAgentArch");
    }
  }

  /** An agent that had this name has died, or none has lived yet. */
  static void reopen(Mind mind) {
    Session old = sessionOf(mind.name);
    old.isClosed = true;
    sessions.set(sessions.indexOf(old), new Session(mind));
    sessionOf(mind.name).begin();
  }

  public static Session open(Mind mind) {
    if (sessions == null) {
      throw Model.unsupported("jaca.CAgentArch without jaca.CartagoEnvironment");
    }
    if (sessionOf(mind.name) == null) {
      Session session = new Session(mind);
      sessions.add(session);
      session.begin();
    }
    return sessionOf(mind.name);
  }
}
