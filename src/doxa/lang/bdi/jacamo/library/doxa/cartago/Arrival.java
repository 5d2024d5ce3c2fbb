package doxa.cartago;

import doxa.lang.Model;
import doxa.lang.Threads;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;
import java.util.List;

/**
 * The action jcm::focus_env_art(Places, Tries). JaCaMo's plans for that goal take dozens of cycles,
 * while the agent does nothing else. All that others can tell is when it begins to observe each
 * artifact, so this has one step for each of those.
 */
final class Arrival implements Runnable {
  private static final int PATIENCE = 200;
  private static final int NO_MISHAP = 0;

  private final Session session;
  private final Request request;
  private final Structure deed;

  Arrival(Session session, Request request, Structure deed) {
    this.session = session;
    this.request = request;
    this.deed = deed;
  }

  @Override
  public void run() {
    request.begin();
    Term all = deed.getTerm(0);
    List<Term> places = all.isList() ? ((ListTerm) all).getAsList() : List.of(all);
    Object tries = session.values.object(deed.getTerm(1));
    boolean hasFocused = false;
    for (Term each : places) {
      if (!(tries instanceof Number) || !each.isStructure() || ((Literal) each).getArity() != 3) {
        throw Model.unsupported("a goal jcm::focus_env_art unlike those that JaCaMo gives");
      }
      if (hasFocused) {
        Threads.pause();
      }
      String artifact = textOf(((Literal) each).getTerm(1));
      hasFocused = !artifact.isEmpty();
      int left = ((Number) tries).intValue();
      for (; left > 0 && !visit((Literal) each, artifact); left--) {
        try {
          Thread.sleep(PATIENCE);
        } catch (InterruptedException interrupted) {
          return;
        }
      }
      if (left == 0) {
        String what = hasFocused ? "artifact " + artifact + " in the workspace " : "workspace ";
        what += textOf(((Literal) each).getTerm(0));
        Model.warn(NO_MISHAP, session.mind.name + " finds no " + what + ", and goes on", null);
      }
    }
    request.succeed(new Object[2]);
  }

  private static String textOf(Term term) {
    if (term.isAtom()) {
      return ((Literal) term).getFunctor();
    }
    return term.isString() ? ((StringTerm) term).getString() : term.toString();
  }

  private boolean visit(Literal place, String artifact) {
    Workspace workspace = Node.workspace(Node.MAIN + "/" + textOf(place.getTerm(0)));
    if (workspace == null) {
      return false;
    }
    session.values.nameOf(workspace.id);
    if (session.joined.contains(workspace)) {
      session.latest = workspace;
    } else {
      session.passport.kernel$.runAlone(() -> session.passport.join(workspace));
    }
    if (artifact.isEmpty()) {
      return true;
    }
    Kernel target = workspace.find(artifact);
    Body body = session.bodyIn(workspace);
    if (target == null || body == null) {
      return false;
    }
    session.values.nameOf(target.id);
    body.kernel$.runAlone(() -> body.observe(target, textOf(place.getTerm(2))));
    return true;
  }
}
