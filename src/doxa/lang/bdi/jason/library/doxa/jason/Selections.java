package doxa.jason;

import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Agent;
import jason.asSemantics.Event;
import jason.asSemantics.Intention;
import jason.asSemantics.Message;
import jason.asSemantics.NoOptionException;
import jason.asSemantics.Option;
import java.util.LinkedList;

/**
 * The selection functions of an agent class. Each gets a list, and gives (the index of the one that
 * is taken or none, the indices of those that are left).
 */
final class Selections {
  private Selections() {}

  @SuppressWarnings("unchecked")
  static int serve(Agent agent, String name, int request) {
    int subject = Host.argument(request, 0);
    if (name.equals("socAcc")) {
      return Views.truth(agent.socAcc(Views.message(subject)));
    }
    LinkedList<Object> queue = new LinkedList<Object>();
    for (int each : Views.elements(subject)) {
      queue.add(viewOf(agent, name, each));
    }
    Object[] offered = queue.toArray();
    LinkedList<?> items = queue;
    Object taken;
    switch (name) {
      case "selectEvent":
        taken = agent.selectEvent((LinkedList<Event>) items);
        break;
      case "selectIntention":
        taken = agent.selectIntention((LinkedList<Intention>) items);
        break;
      case "selectMessage":
        taken = agent.selectMessage((LinkedList<Message>) items);
        break;
      case "selectAction":
        taken = agent.selectAction((LinkedList<ActionExec>) items);
        break;
      default:
        try {
          taken = agent.selectOption((LinkedList<Option>) items);
        } catch (NoOptionException none) {
          return Views.term("$refused", Codec.encode(none.getErrorTerms()));
        }
    }
    int[] left = new int[queue.size()];
    int next = 0;
    for (Object each : queue) {
      left[next++] = indexOf(each, offered, name);
    }
    return Host.tupleOf(
        taken == null ? Host.none() : indexOf(taken, offered, name), Host.tuple(left));
  }

  private static Object viewOf(Agent agent, String name, int item) {
    switch (name) {
      case "selectEvent":
        return Views.event(item);
      case "selectIntention":
        return Views.intention(item);
      case "selectMessage":
        return Views.message(item);
      case "selectAction":
        return Views.result(agent.getTS().mind(), item);
      default:
        return Views.option(item);
    }
  }

  private static int indexOf(Object item, Object[] offered, String name) {
    for (int i = 0; i < offered.length; i++) {
      if (offered[i] == item) {
        return Host.number(i);
      }
    }
    throw Model.unsupported("a " + name + " that makes up what it selects from");
  }
}
