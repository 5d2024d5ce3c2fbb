package doxa.jason;

import doxa.lang.Threads;
import jason.ReceiverNotFoundException;
import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Message;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.environment.Environment;
import jason.runtime.RuntimeServices;
import java.util.Collection;

/** The innermost architecture, which joins an agent to the environment and to the others. */
final class LocalArch extends AgArch {
  private final Mind mind;

  LocalArch(Mind mind) {
    this.mind = mind;
  }

  static void pass(ActionExec action) {
    Environment environment = Platform.environment();
    if (environment != null) {
      environment.scheduleAction(action.agent(), action.getActionTerm(), action);
    } else {
      action.setFailureReason(new Atom("noenv"), "no environment configured!");
      action.finish();
    }
  }

  @Override
  public String getAgName() {
    return mind.name;
  }

  @Override
  public Collection<Literal> perceive() {
    Environment environment = Platform.environment();
    return environment == null ? null : environment.getPercepts(mind.name);
  }

  @Override
  public void act(ActionExec action) {
    pass(action);
  }

  @Override
  public void sendMsg(Message message) throws ReceiverNotFoundException {
    if (message.getSender() == null) {
      message.setSender(mind.name);
    }
    String receiver = message.getReceiver();
    boolean isSent;
    if (mind.isOwnThread()) {
      isSent = mind.tell(Views.term("send", Views.letter(message)));
    } else {
      isSent = Services.names().contains(receiver);
      Platform.post(Views.letter(message));
      Threads.switchSoon();
    }
    if (!isSent) {
      throw new ReceiverNotFoundException("Receiver '" + receiver + "' does not exist!", receiver);
    }
  }

  @Override
  public void broadcast(Message message) throws Exception {
    for (String name : Services.names()) {
      if (!name.equals(mind.name)) {
        Message copy = message.clone();
        copy.setReceiver(name);
        getFirstAgArch().sendMsg(copy);
      }
    }
  }

  @Override
  public boolean isRunning() {
    return !mind.isStopped;
  }

  @Override
  public RuntimeServices getRuntimeServices() {
    return new Services();
  }
}
