package doxa.jason;

import doxa.lang.Model;
import doxa.lang.Threads;
import doxa.terms.Host;
import jason.ReceiverNotFoundException;
import jason.architecture.AgArch;
import jason.asSemantics.ActionExec;
import jason.asSyntax.Literal;

/** The places at which Jason's reasoning cycle calls Java. */
final class Hooks {
  private Hooks() {}

  static int serve(Mind mind, int request) {
    int result = dispatch(mind, request);
    if (mind.system != null) {
      mind.system.getC().giveBack();
    }
    return result;
  }

  private static int dispatch(Mind mind, int request) {
    String name = Host.text(request);
    switch (name) {
      case "act":
        return act(mind, request);
      case "sense":
        return sense(mind);
      case "send":
        return send(mind, Host.argument(request, 0));
      case "halt":
        return halt(mind);
      case "born":
        if (Platform.environment() != null) {
          Platform.environment().welcome$(mind.name);
        }
        return Host.none();
      case "internal":
      case "more":
      case "function":
      case "forget":
        return Tools.serve(mind, name, request);
      default:
        return Selections.serve(mind.system.getAg(), name, request);
    }
  }

  private static int act(Mind mind, int request) {
    Literal term = Codec.decodeLiteral(Host.argument(request, 0));
    ActionExec action = new ActionExec(mind, term, (int) Host.value(Host.argument(request, 1)));
    if (mind.system == null) {
      LocalArch.pass(action);
    } else {
      mind.system.getAgArch().act(action);
    }
    return Host.none();
  }

  /** The end of a cycle is told just before the next one begins. */
  private static int sense(Mind mind) {
    AgArch arch = mind.system.getAgArch();
    if (mind.isInCycle) {
      arch.reasoningCycleFinished();
    }
    mind.isInCycle = true;
    arch.reasoningCycleStarting();
    if (mind.pullsPercepts) {
      mind.system.getAg().buf(arch.perceive());
    }
    arch.checkMail();
    return Host.none();
  }

  private static int send(Mind mind, int letter) {
    try {
      mind.system.getAgArch().sendMsg(Views.message(letter));
      return Host.none();
    } catch (ReceiverNotFoundException lost) {
      return Views.term("$lost", Host.atom(lost.getReceiver()));
    } catch (Exception thrown) {
      Model.warn(Platform.EXCEPTION, "sending a message throws " + thrown, thrown);
      return Host.atom("$threw");
    }
  }

  /** The JVM exits once the environment has been told. */
  private static int halt(Mind mind) {
    for (Mind each : Platform.minds()) {
      each.isStopped = true;
    }
    if (Platform.environment() != null) {
      Platform.environment().stop();
    }
    Threads.discardOthers();
    return Host.none();
  }
}
