package doxa.cartago;

import cartago.Artifact;

/** An artifact that stands for an agent, which observes it from the start. */
abstract class Delegate extends Artifact {
  Session session;

  /** Gives the result of the current operation ahead of its commit. */
  Request answerNow() {
    Operation operation = kernel$.current;
    if (!(operation.caller instanceof Request) || !session.is(operation.agent)) {
      throw unsupported$("using the body or the session of another agent");
    }
    Request request = (Request) operation.caller;
    operation.succeedNow();
    return request;
  }
}
