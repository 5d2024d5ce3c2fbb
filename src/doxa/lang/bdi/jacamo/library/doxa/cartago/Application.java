package doxa.cartago;

import cartago.AgentId;
import cartago.CartagoException;
import doxa.jason.Codec;
import doxa.jason.Mind;
import doxa.jason.Platform;
import doxa.jason.Views;
import jaca.CartagoEnvironment;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The environment of a .jcm file, in which every agent has a session. */
public final class Application extends CartagoEnvironment {
  /**
   * The arguments are records, each with its length first: (workspace), (workspace, artifact,
   * class, parameters...), and ("", agent, the goal that takes it to its places).
   */
  @Override
  public void init(String[] records) {
    Node.start();
    for (Mind each : Platform.minds()) {
      Node.open(each);
    }
    // JaCaMo makes them in the order of such tables.
    Map<String, Map<String, String[]>> workspaces = new HashMap<String, Map<String, String[]>>();
    for (int at = 0; at < records.length; at += 1 + Integer.parseInt(records[at])) {
      String[] fields = Arrays.copyOfRange(records, at + 1, at + 1 + Integer.parseInt(records[at]));
      if (fields[0].isEmpty()) {
        int goal = Codec.encode(Literal.parseLiteral(fields[2]));
        Platform.mind(fields[1]).notice(Views.term("arrives", goal));
      } else if (fields.length == 1) {
        workspaces.put(fields[0], new HashMap<String, String[]>());
      } else {
        workspaces.get(fields[0]).put(fields[1], fields);
      }
    }
    for (String name : workspaces.keySet()) {
      Workspace workspace = Node.create(Node.MAIN + "/" + name);
      AgentId launcher = new AgentId("JaCaMoLauncherAgEnv", workspace.id);
      workspace.install(
          launcher, "body_" + launcher, "cartago.AgentBodyArtifact", new Unmodelled());
      for (String[] fields : workspaces.get(name).values()) {
        make(workspace, launcher, fields);
      }
    }
  }

  private static void make(Workspace workspace, AgentId launcher, String[] fields) {
    Object[] arguments = new Object[fields.length - 3];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = typed(fields[3 + i]);
    }
    try {
      workspace.make(launcher, fields[1], fields[2], arguments);
    } catch (CartagoException warnedOf) {
      // JaCaMo goes on without it.
    }
  }

  /** Quotes make no difference. */
  private static Object typed(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException notWhole) {
      try {
        return Double.parseDouble(text);
      } catch (NumberFormatException notReal) {
        return text.equals("true") || text.equals("false") ? (Object) text.equals("true") : text;
      }
    }
  }

  @Override
  public void welcome$(String agent) {
    Node.reopen(Platform.mind(agent));
  }

  @Override
  public void scheduleAction(String agent, Structure action, Object request) {
    Node.sessionOf(agent).act((ActionExec) request);
  }
}
