package jason.asSemantics;

import doxa.jason.Codec;
import doxa.jason.Mind;
import doxa.jason.Services;
import doxa.jason.Views;
import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSyntax.Literal;
import jason.asSyntax.Structure;

/** An action that an agent waits for. Its ticket tells it from the agent's other ones. */
public class ActionExec {
  private final Mind mind;
  private final Literal action;
  private final int ticket;
  private boolean hasBegun;
  private boolean result;
  private Literal outcome;
  private Literal failureReason;
  private String failureMessage;

  public ActionExec(Mind mind, Literal action, int ticket) {
    this.mind = mind;
    this.action = action;
    this.ticket = ticket;
  }

  public Structure getActionTerm() {
    return action instanceof Structure ? (Structure) action : new Structure(action);
  }

  public boolean getResult() {
    return result;
  }

  public void setResult(boolean success) {
    result = success;
  }

  public void setFailureReason(Literal reason, String message) {
    failureReason = reason;
    failureMessage = message;
  }

  public String getFailureMsg() {
    return failureMessage;
  }

  public Literal getFailureReason() {
    return failureReason;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ActionExec && action.equals(((ActionExec) other).action);
  }

  @Override
  public int hashCode() {
    return action.hashCode();
  }

  // The rest is for the models of Jason and CArtAgO.

  public String agent() {
    return mind.name;
  }

  public int ticket() {
    return ticket;
  }

  public String key() {
    return mind.name + " " + ticket;
  }

  /** The deed is unified with this instance of it, if it succeeds. */
  public void setOutcome(Literal instance) {
    outcome = instance;
  }

  /** From here on the action counts as done, for D(agent, f). */
  public static void begin(Object request) {
    if (request instanceof ActionExec && !((ActionExec) request).hasBegun) {
      ActionExec own = (ActionExec) request;
      own.hasBegun = true;
      Services.notePerformed(own.agent(), own.getActionTerm());
    }
  }

  /** The request that gives the agent the result. */
  public int answer() {
    begin(this);
    return result
        ? Views.term(
            "succeed", Host.number(ticket), outcome == null ? Host.none() : Codec.encode(outcome))
        : Views.term(
            "fail",
            Host.number(ticket),
            Host.string(failureMessage == null ? "" : failureMessage),
            failureReason == null ? Host.none() : Codec.encode(failureReason));
  }

  public void finish() {
    if (Model.isRecorded() && hasBegun) {
      Model.note((result ? "has done " : "refuses ") + action + " for " + mind.name);
    }
    mind.notice(answer());
  }
}
