package doxa.jason;

import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSemantics.ActionExec;
import jason.asSemantics.Event;
import jason.asSemantics.IntendedMeans;
import jason.asSemantics.Intention;
import jason.asSemantics.Message;
import jason.asSemantics.Option;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Plan;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.List;

/** The parts of an agent as Java sees them, from the terms that agentspeak/java_views.cpp makes. */
public final class Views {
  private Views() {}

  public static int term(String name, int... arguments) {
    return arguments.length == 0 ? Host.atom(name) : Host.structure(name, arguments);
  }

  public static int truth(boolean value) {
    return Host.atom(value ? "true" : "false");
  }

  public static boolean isTrue(int term) {
    return term == truth(true);
  }

  public static int[] elements(int list) {
    int count = 0;
    for (int rest = list; Host.arity(rest) == 2; rest = Host.argument(rest, 1)) {
      count++;
    }
    int[] all = new int[count];
    int rest = list;
    for (int i = 0; i < count; i++, rest = Host.argument(rest, 1)) {
      all[i] = Host.argument(rest, 0);
    }
    return all;
  }

  static Term[] terms(int list) {
    int[] all = elements(list);
    Term[] terms = new Term[all.length];
    for (int i = 0; i < all.length; i++) {
      terms[i] = Codec.decode(all[i]);
    }
    return terms;
  }

  static String[] strings(int tuple) {
    String[] all = new String[Host.arity(tuple)];
    for (int i = 0; i < all.length; i++) {
      all[i] = Host.text(Host.argument(tuple, i));
    }
    return all;
  }

  /** From a packed letter. Only a question and its answers have an id that means anything. */
  public static Message message(int letter) {
    Message message =
        new Message(
            Host.text(Host.argument(letter, 2)),
            Host.text(Host.argument(letter, 0)),
            Host.text(Host.argument(letter, 1)),
            Codec.decode(Host.argument(letter, 3)));
    if (Host.arity(letter) > 4 && message.isAsk()) {
      message.setMsgId(Host.text(Host.argument(letter, 4)));
    } else if (Host.arity(letter) > 4) {
      message.setInReplyTo(Host.text(Host.argument(letter, 4)));
    }
    return message;
  }

  public static int letter(Message message) {
    int sender = Host.atom(message.getSender());
    int receiver = Host.atom(message.getReceiver());
    int force = Host.atom(message.getIlForce());
    int content = Codec.encode(contentOf(message));
    String thread = message.thread();
    return thread == null
        ? Host.tupleOf(sender, receiver, force, content)
        : Host.tupleOf(sender, receiver, force, content, Host.atom(thread));
  }

  private static Term contentOf(Message message) {
    Object content = message.getPropCont();
    try {
      return content instanceof Term ? (Term) content : ASSyntax.parseTerm(content.toString());
    } catch (ParseException noTerm) {
      throw Model.unsupported("a message whose content is no term");
    }
  }

  private static Trigger trigger(int term) {
    Trigger trigger = (Trigger) Codec.decode(term);
    trigger.setAsTriggerTerm(false);
    return trigger;
  }

  /** From (trigger, intention or none). */
  public static Event event(int view) {
    int intention = Host.argument(view, 1);
    return new Event(
        trigger(Host.argument(view, 0)), intention == Host.none() ? null : intention(intention));
  }

  /** From (number, is suspended, [(trigger, plan, is atomic)...]), with the top first. */
  public static Intention intention(int view) {
    List<IntendedMeans> stack = new ArrayList<IntendedMeans>();
    for (int each : elements(Host.argument(view, 2))) {
      stack.add(
          new IntendedMeans(
              trigger(Host.argument(each, 0)),
              (Plan) Codec.decode(Host.argument(each, 1)),
              isTrue(Host.argument(each, 2))));
    }
    return new Intention(
        (int) Host.value(Host.argument(view, 0)), isTrue(Host.argument(view, 1)), stack);
  }

  /** From (plan, [(name, value)...], event). */
  static Option option(int view) {
    Unifier unifier = new Unifier();
    for (int each : elements(Host.argument(view, 1))) {
      unifier.unifies(
          new VarTerm(Host.text(Host.argument(each, 0))), Codec.decode(Host.argument(each, 1)));
    }
    Plan plan = (Plan) Codec.decode(Host.argument(view, 0));
    return new Option(plan, unifier, event(Host.argument(view, 2)));
  }

  /** From (action, whether it has succeeded). */
  static ActionExec result(Mind mind, int view) {
    ActionExec action = new ActionExec(mind, Codec.decodeLiteral(Host.argument(view, 0)), -1);
    action.setResult(isTrue(Host.argument(view, 1)));
    return action;
  }
}
