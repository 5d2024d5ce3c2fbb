package jason.asSemantics;

import doxa.jason.Mind;
import doxa.jason.Views;
import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSyntax.Literal;
import jason.asSyntax.Trigger;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;

/** The queues are lent as copies, which go back when the hook that took them ends. */
public class Circumstance {
  private final Mind mind;
  private LinkedList<Message> mailbox;
  private int lettersLent;
  private List<Queue<?>> lent;
  private List<List<?>> originals;

  Circumstance(Mind mind) {
    this.mind = mind;
  }

  public Event addAchvGoal(Literal goal, Intention intention) {
    Event event =
        new Event(new Trigger(Trigger.TEOperator.add, Trigger.TEType.achieve, goal), intention);
    addEvent(event);
    return event;
  }

  public void addExternalEv(Trigger trigger) {
    addEvent(new Event(trigger));
  }

  public void addEvent(Event event) {
    if (event.isInternal()) {
      throw Model.unsupported("an event that Java posts for an intention");
    }
    mind.tell("post", event.getTrigger());
  }

  public void addMsg(Message message) {
    if (mind.isOwnThread()) {
      getMailBox().add(message);
    } else {
      mind.tell(Views.term("deliver", Views.letter(message)));
    }
  }

  public boolean hasMsg() {
    return !getMailBox().isEmpty();
  }

  public Queue<Message> getMailBox() {
    if (mailbox == null) {
      LinkedList<Message> messages = new LinkedList<Message>();
      for (int each : Views.elements(mind.ask(Views.term("mail")))) {
        messages.add(Views.message(each));
      }
      mailbox = messages;
      lettersLent = messages.size();
    }
    return mailbox;
  }

  public Queue<Event> getEvents() {
    LinkedList<Event> events = new LinkedList<Event>();
    for (int each : Views.elements(mind.ask(Views.term("events")))) {
      events.add(Views.event(each));
    }
    return lend(events);
  }

  public boolean hasEvent() {
    return !getEvents().isEmpty();
  }

  public Queue<Intention> getRunningIntentions() {
    LinkedList<Intention> intentions = new LinkedList<Intention>();
    for (int each : Views.elements(mind.ask(Views.term("intentions")))) {
      intentions.add(Views.intention(each));
    }
    return lend(intentions);
  }

  public Queue<Intention> getIntentions() {
    return getRunningIntentions();
  }

  public Intention getSelectedIntention() {
    int view = mind.ask(Views.term("selected"));
    return view == Host.none() ? null : Views.intention(view);
  }

  private <T> Queue<T> lend(LinkedList<T> copy) {
    if (lent == null) {
      lent = new ArrayList<Queue<?>>();
      originals = new ArrayList<List<?>>();
    }
    lent.add(copy);
    originals.add(new ArrayList<T>(copy));
    return copy;
  }

  /** For doxa.jason.Hooks. */
  public void giveBack() {
    if (lent != null && !originals.equals(lent)) {
      throw Model.unsupported("changing an agent's events or intentions outside a selection");
    }
    lent = null;
    originals = null;
    if (mailbox != null) {
      int[] letters = new int[mailbox.size()];
      for (int i = 0; i < letters.length; i++) {
        letters[i] = Views.letter(mailbox.remove());
      }
      int replaced = Host.number(lettersLent);
      mailbox = null;
      lettersLent = 0;
      mind.tellAtOnce(Views.term("keep_mail", Host.list(letters, Host.nil()), replaced));
    }
  }
}
