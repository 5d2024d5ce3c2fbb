package doxa.cartago;

import cartago.CartagoException;
import cartago.Tuple;
import cartago.WorkspaceNotFoundException;
import doxa.jason.Platform;
import doxa.jason.Views;
import doxa.lang.Threads;
import doxa.terms.Host;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;
import jason.asSyntax.Term;

/** An agent's action, from the deed to the result. Its artifact is found as the deed is done. */
final class Request implements Operation.Caller {
  final String space;
  private final Session session;
  private final ActionExec action;

  /** Whether it is a joinWorkspace that also counts for the intention. */
  private boolean movesIntention;

  Request(Session session, ActionExec action) {
    this.session = session;
    this.action = action;
    space = action.getActionTerm().getNS().getFunctor();
  }

  void send() {
    Structure deed = action.getActionTerm();
    if (space.equals("jcm") && deed.getFunctor().equals("focus_env_art") && deed.getArity() == 2) {
      Platform.noteAction(Threads.spawn(action.key(), new Arrival(session, this, deed)));
      return;
    }
    Router router = new Router(session, deed);
    try {
      Kernel target = router.route();
      movesIntention = router.isPlainJoin;
      Operation operation =
          new Operation(deed.getFunctor(), router.arguments, session.idIn(target.workspace), this);
      Platform.noteAction(operation.submit(target, action.key()));
    } catch (Router.Refusal refusal) {
      fail(refusal.getMessage(), refusal.reason);
    } catch (CartagoException | ClassCastException thrown) {
      String why = thrown instanceof WorkspaceNotFoundException ? null : thrown.getMessage();
      Atom generic = new Atom("generic_error");
      Tuple reason = new Tuple("action_failed", new Atom(deed.getFunctor()), generic);
      fail("Action failed: " + router.written() + ". " + why, new Tuple("env_failure", reason));
    }
  }

  /** The intention goes on in that workspace, whatever the agent joins later. */
  void moveTo(Workspace workspace) {
    if (movesIntention) {
      int path = Host.string(workspace.id.getFullName());
      session.tell(Views.term("moves", Host.number(action.ticket()), path));
    }
  }

  @Override
  public void begin() {
    ActionExec.begin(action);
  }

  @Override
  public void succeed(Object[] arguments) {
    Structure deed = action.getActionTerm();
    Unifier bindings = new Unifier();
    for (int i = 0; i < deed.getArity(); i++) {
      Term written = deed.getTerm(i);
      if (written.isVar() && !bindings.unifies(session.values.term(arguments[i]), written)) {
        String value = Values.text(arguments[i]);
        answer(
            ASSyntax.createLiteral("bind_param_error", written, ASSyntax.createString(value)),
            "Error binding parameters: " + written + " with " + value);
        return;
      }
    }
    action.setResult(true);
    action.setOutcome((Literal) deed.capply(bindings));
    session.tell(action.answer());
  }

  @Override
  public void fail(String message, Tuple reason) {
    answer(
        reason == null
            ? null
            : ASSyntax.createLiteral("env_failure_reason", session.values.term(reason)),
        message);
  }

  private void answer(Literal reason, String message) {
    action.setFailureReason(reason, message);
    session.tell(action.answer());
  }
}
