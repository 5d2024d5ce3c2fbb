package jason.asSemantics;

import doxa.jason.Codec;
import doxa.jason.Mind;
import doxa.jason.Platform;
import doxa.jason.Views;
import doxa.terms.Host;
import jason.RevisionFailedException;
import jason.asSyntax.Literal;
import jason.asSyntax.LogicalFormula;
import jason.asSyntax.Term;
import jason.bb.BeliefBase;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.logging.Logger;

/** Its beliefs and plans stay with doxa, which it asks. */
public class Agent {
  protected TransitionSystem ts;
  protected Logger logger = Logger.getLogger("jason.asSemantics.Agent");

  public void initAg() {}

  public void stopAg() {}

  public void setTS(TransitionSystem own) {
    ts = own;
  }

  public TransitionSystem getTS() {
    return ts;
  }

  public Logger getLogger() {
    return logger;
  }

  public BeliefBase getBB() {
    return new BeliefBase(ts.mind());
  }

  public void addInitialBel(Literal belief) {
    ts.mind().notice(Views.term("believe", Codec.encode(withSource(belief))));
  }

  public void addInitialGoal(Literal goal) {
    ts.getC().addAchvGoal(withSource(goal), null);
  }

  private static Literal withSource(Literal literal) {
    Literal whole = literal.forceFullLiteralImpl();
    if (!whole.hasSource()) {
      whole.addAnnot(BeliefBase.TSelf);
    }
    return whole;
  }

  public boolean addBel(Literal belief) throws RevisionFailedException {
    return ts.mind().tell("believe", withSource(belief));
  }

  public boolean delBel(Literal belief) throws RevisionFailedException {
    return ts.mind().tell("disbelieve", withSource(belief));
  }

  public void abolish(Literal pattern, Unifier unifier) throws RevisionFailedException {
    ts.mind().tell("abolish", unifier == null ? pattern : pattern.capply(unifier));
  }

  public int buf(Collection<Literal> percepts) {
    if (percepts == null) {
      return 0;
    }
    Mind mind = ts.mind();
    return (int) Host.value(mind.ask(Views.term("perceive", Platform.listOf(percepts))));
  }

  public boolean believes(LogicalFormula formula, Unifier unifier) {
    Term asked = formula.capply(unifier);
    List<Term> found = ts.mind().askForList(Views.term("first", Codec.encode(asked)));
    return !found.isEmpty() && unifier.unifies(asked, found.get(0));
  }

  /** For LogicalFormula.logicalConsequence(). */
  public Iterator<Unifier> solve(Term formula, Unifier unifier) {
    Term asked = formula.capply(unifier);
    List<Unifier> solutions = new java.util.ArrayList<Unifier>();
    for (Term each : ts.mind().askForList(Views.term("solutions", Codec.encode(asked)))) {
      Unifier extended = unifier.clone();
      extended.unifies(asked, each);
      solutions.add(extended);
    }
    return solutions.iterator();
  }

  public Literal findBel(Literal pattern, Unifier unifier) {
    Iterator<Literal> candidates = getBB().getCandidateBeliefs(pattern, unifier);
    while (candidates != null && candidates.hasNext()) {
      Literal belief = candidates.next();
      if (!belief.isRule() && unifier.unifies(pattern, belief)) {
        return belief;
      }
    }
    return null;
  }

  public boolean socAcc(Message message) {
    return true;
  }

  public Event selectEvent(Queue<Event> events) {
    return events.poll();
  }

  public Option selectOption(List<Option> options) throws NoOptionException {
    return options == null || options.isEmpty() ? null : options.remove(0);
  }

  public Intention selectIntention(Queue<Intention> intentions) {
    return intentions.poll();
  }

  public Message selectMessage(Queue<Message> messages) {
    return messages.poll();
  }

  public ActionExec selectAction(Queue<ActionExec> actions) {
    return actions.poll();
  }
}
