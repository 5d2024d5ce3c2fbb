package doxa.jason;

import doxa.terms.Host;
import jason.asSyntax.Plan;
import jason.asSyntax.PlanBodyImpl;
import jason.asSyntax.Rule;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.parser.ParseException;
import jason.asSyntax.parser.TokenMgrError;
import java.util.Objects;

/** Reads terms with doxa's parser of AgentSpeak. */
public final class Syntax {
  public static final int LITERAL = 0;
  public static final int TERM = 1;
  public static final int FORMULA = 2;
  public static final int LIST = 3;
  public static final int TRIGGER = 4;
  public static final int RULE = 5;
  public static final int PLAN = 6;
  public static final int BODY = 7;

  private static final int WHOLE = 0;
  private static final int PREFIX = 1;
  private static final int BAD_TOKEN = 3;

  private Syntax() {}

  /** The tuple (how it ended, the term, the names of its variables, a message). */
  private static native int read(int goal, String text);

  /** As the parse methods of the term classes: what follows is ignored, and bad text gives null. */
  public static Term leniently(int goal, String text) {
    int reading = read(goal, Objects.requireNonNull(text));
    return ending(reading) <= PREFIX ? result(goal, reading) : null;
  }

  /** As those of ASSyntax. */
  public static Term strictly(int goal, String text) throws ParseException {
    int reading = read(goal, Objects.requireNonNull(text));
    if (ending(reading) != WHOLE) {
      throw new ParseException(Host.text(Host.argument(reading, 3)));
    }
    return result(goal, reading);
  }

  /** A character that starts no token is an Error, which the lenient methods let through too. */
  private static int ending(int reading) {
    int ending = (int) Host.value(Host.argument(reading, 0));
    if (ending == BAD_TOKEN) {
      throw new TokenMgrError(Host.text(Host.argument(reading, 3)), 0);
    }
    return ending;
  }

  private static Term result(int goal, int reading) {
    int term = Host.argument(reading, 1);
    Decoder decoder = new Decoder(Host.argument(reading, 2));
    if (goal == PLAN) {
      return Plan.of$(decoder.parts(term), false);
    }
    Term made = goal == TERM ? decoder.term(term) : decoder.formula(term);
    if (goal == TRIGGER) {
      ((Trigger) made).setAsTriggerTerm(false);
    } else if (goal == RULE) {
      ((Rule) made).setAsTerm(false);
    }
    return goal == BODY ? PlanBodyImpl.of$(((PlanBodyImpl) made).deeds$(), false) : made;
  }
}
