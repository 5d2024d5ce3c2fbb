package doxa.mcapl;

import ail.mas.AILEnv;
import ail.mas.DefaultEnvironment;
import ail.semantics.AILAgent;
import ail.syntax.Action;
import ail.syntax.Literal;
import ail.syntax.Message;
import ail.syntax.Predicate;
import ail.syntax.SendAction;
import ail.syntax.Term;
import ail.syntax.Unifier;
import ail.util.AILexception;
import doxa.lang.Model;
import doxa.terms.Host;
import eass.semantics.EASSAgent;
import goal.mas.GOALEnv;
import goal.semantics.GOALAgent;
import goal.syntax.GoalMessage;
import java.util.Set;
import java.util.TreeSet;

/** The calls that the reasoning cycles of Gwendolen, EASS and GOAL make of an environment. */
public final class Agents {
  private Agents() {}

  /**
   * Answers (percepts, letters), and one more element if Gwendolen cannot find its beliefs in the
   * set. The percepts are Host.none() if there is no news. `believed` are those that the agent has
   * from before, which Gwendolen and EASS take out of the set that they get.
   */
  public static int sense(int number, int believed) {
    AILAgent agent = Platform.agent(number);
    AILEnv environment = agent.getEnv();
    String name = agent.getAgName();
    if (agent instanceof GOALAgent) {
      int letters = lettersOf(environment.getMessages(name), agent);
      Set<Predicate> percepts = environment.getPercepts(name, true);
      return Host.tupleOf(percepts == null ? Host.tupleOf() : encodeAll(percepts), letters);
    }
    if (agent instanceof EASSAgent && environment.agentIsUpToDate(name)) {
      return Host.tupleOf(Host.none(), Host.tupleOf());
    }
    Set<Predicate> percepts = environment.getPercepts(name, true);
    Set<Message> mail = environment.getMessages(name);
    int seen = percepts == null ? Host.none() : encodeAll(percepts);
    boolean isOpaque = percepts instanceof TreeSet && !(agent instanceof EASSAgent);
    if (percepts instanceof TreeSet && ((TreeSet<Predicate>) percepts).comparator() != null) {
      throw Model.unsupported("percepts in a TreeSet with a comparator");
    }
    for (int i = 0; percepts != null && !isOpaque && i < Host.arity(believed); i++) {
      Term belief = TermCodec.decode(Host.argument(believed, i), Host.none());
      Literal literal = new Literal((Predicate) belief);
      if (percepts.contains(literal)) {
        percepts.remove(literal);
      }
    }
    boolean sorts = !(agent instanceof EASSAgent) && mail.size() > 1;
    int letters = lettersOf(sorts ? new TreeSet<Message>(mail) : mail, agent);
    return isOpaque ? Host.tupleOf(seen, letters, Host.none()) : Host.tupleOf(seen, letters);
  }

  /** What the agent would get if it looked now. It runs on a copy of the heap. */
  public static int percepts(int number) {
    AILEnv environment = Platform.environment();
    String name = Platform.agent(number).getAgName();
    if (environment instanceof DefaultEnvironment) {
      ((DefaultEnvironment) environment).outdate$(name);
    }
    Set<Predicate> percepts = environment.getPercepts(name, false);
    return percepts == null ? Host.none() : encodeAll(percepts);
  }

  public static int unread(int number) {
    AILAgent agent = Platform.agent(number);
    AILEnv environment = agent.getEnv();
    return environment instanceof DefaultEnvironment
        ? lettersOf(((DefaultEnvironment) environment).unread$(agent.getAgName()), agent)
        : Host.tupleOf();
  }

  private static int encodeAll(Set<Predicate> percepts) {
    int[] terms = new int[percepts.size()];
    int count = 0;
    for (Predicate percept : percepts) {
      if (percept instanceof Literal && ((Literal) percept).negated()) {
        throw Model.unsupported("a negated literal as a percept");
      }
      terms[count++] = TermCodec.encode(percept);
    }
    return Host.tuple(terms);
  }

  private static int lettersOf(Set<Message> mail, AILAgent agent) {
    int[] letters = new int[mail.size()];
    int count = 0;
    for (Message each : mail) {
      Message message = agent instanceof GOALAgent ? (GoalMessage) each : each;
      String receiver = message.getReceiver();
      letters[count++] =
          Host.tupleOf(
              Host.atom(String.valueOf(message.getSender())),
              Host.atom(receiver == null ? agent.getAgName() : receiver),
              Host.atom(forceOf(message)),
              TermCodec.encode(message.getPropCont()));
    }
    return Host.tuple(letters);
  }

  private static String forceOf(Message message) {
    int force = message.getIlForce();
    if (message instanceof GoalMessage) {
      return force == 3 ? "tell" : force == 1 ? "ask" : "achieve";
    }
    return force == 1 ? "tell" : force == 2 ? "perform" : force == 3 ? "achieve" : "force" + force;
  }

  static String textOf(Message message) {
    return forceOf(message) + " " + message.getPropCont();
  }

  /** Answers the action with its results bound, Host.none() if it fails, or () if it goes on. */
  public static int act(int number, int term, int written) {
    AILAgent agent = Platform.agent(number);
    if (Host.kind(term) != Host.STRUCTURE) {
      throw Model.unsupported("an action that is not a name or a structure");
    }
    Action action = TermCodec.withArguments(new Action(Host.text(term)), term, written);
    if (agent instanceof GOALAgent) {
      try {
        agent.getEnv().executeAction(agent.getAgName(), action);
      } catch (Exception caught) {
        Platform.noteCaught(caught);
      }
      return term;
    }
    try {
      Unifier bindings = perform(agent, action);
      if (bindings == null) {
        return Host.tupleOf();
      }
      return bindings.size() == 0
          ? term
          : TermCodec.encode(TermCodec.decode(term, Host.none()), bindings);
    } catch (AILexception failure) {
      return Host.none();
    }
  }

  /** Null while the action is still being executed. */
  private static Unifier perform(AILAgent agent, Action action) throws AILexception {
    AILEnv environment = agent.getEnv();
    String name = agent.getAgName();
    Unifier bindings = environment.actionResult(name, action);
    if (bindings == null) {
      bindings = environment.executeAction(name, action);
    }
    if (agent.getEnv().executing(name, action)) {
      return null;
    }
    if (bindings == null) {
      throw new NullPointerException("executeAction gives null for " + action + ", not a Unifier");
    }
    return bindings;
  }

  /** `letter` and `written` are (receiver, force, content). */
  public static void send(int number, int letter, int written) {
    AILAgent agent = Platform.agent(number);
    String force = Host.text(Host.argument(letter, 1));
    Term receiver = TermCodec.decodeArgument(letter, written, 0);
    Term content = TermCodec.decodeArgument(letter, written, 2);
    if (agent instanceof GOALAgent) {
      int mood = force.equals("tell") ? 3 : force.equals("ask") ? 1 : 2;
      Message message = new Message(mood, agent.getAgName(), receiver.getFunctor(), content);
      try {
        ((GOALEnv) agent.getEnv()).postMessage(new GoalMessage(message));
      } catch (RuntimeException caught) {
        Platform.noteCaught(caught);
      }
      return;
    }
    int ilf = force.equals("tell") ? 1 : force.equals("perform") ? 2 : 3;
    try {
      if (perform(agent, new SendAction(receiver, ilf, content)) == null) {
        throw Model.unsupported("a send that takes several steps");
      }
    } catch (AILexception failure) {
      throw Model.unsupported("a send that fails");
    }
  }
}
