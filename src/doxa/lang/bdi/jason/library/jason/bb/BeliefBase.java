package jason.bb;

import doxa.jason.Codec;
import doxa.jason.Mind;
import doxa.jason.Views;
import jason.JasonException;
import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.PredicateIndicator;
import jason.asSyntax.Term;
import jason.asSyntax.UnnamedVar;
import java.util.Iterator;
import java.util.List;

/** An agent's beliefs. What is changed here raises no event. */
public class BeliefBase implements Iterable<Literal> {
  public static final Term ASelf = new Atom("self");
  public static final Term APercept = new Atom("percept");
  public static final Term TPercept = ASSyntax.createStructure("source", APercept);
  public static final Term TSelf = ASSyntax.createStructure("source", ASelf);

  private final Mind mind;

  public BeliefBase(Mind mind) {
    this.mind = mind;
  }

  public boolean add(Literal belief) throws JasonException {
    return add(0, belief);
  }

  public boolean add(int place, Literal belief) throws JasonException {
    return mind.tell(place == 0 ? "store" : "store_last", belief);
  }

  public boolean remove(Literal belief) {
    return mind.tell("discard", belief);
  }

  public boolean abolish(PredicateIndicator predicate) {
    return mind.tell("discard_all", patternOf(predicate));
  }

  public int size() {
    return mind.askForList(Views.term("beliefs")).size();
  }

  /** Jason's order of the predicates is that of a hash table. */
  @Override
  public Iterator<Literal> iterator() {
    return over(mind.askForList(Views.term("beliefs_in_order")));
  }

  public Iterator<Literal> getCandidateBeliefs(PredicateIndicator predicate) {
    return getCandidateBeliefs(patternOf(predicate), null);
  }

  public Iterator<Literal> getCandidateBeliefs(Literal pattern, Unifier unifier) {
    if (pattern.isVar()) {
      return iterator();
    }
    List<Term> found = mind.askForList(Views.term("candidates", Codec.encode(pattern)));
    return found.isEmpty() ? null : over(found);
  }

  public Literal contains(Literal belief) {
    for (Term each : mind.askForList(Views.term("namesakes", Codec.encode(belief)))) {
      if (((Literal) each).equalsAsStructure(belief)) {
        return (Literal) each;
      }
    }
    return null;
  }

  private static Literal patternOf(PredicateIndicator predicate) {
    String functor = predicate.getFunctor();
    boolean isNegated = functor.startsWith("~");
    Literal pattern =
        new LiteralImpl(predicate.getNS(), !isNegated, functor.substring(isNegated ? 1 : 0));
    for (int i = 0; i < predicate.getArity(); i++) {
      pattern.addTerm(new UnnamedVar());
    }
    return pattern;
  }

  private Iterator<Literal> over(List<Term> beliefs) {
    return new Iterator<Literal>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < beliefs.size();
      }

      @Override
      public Literal next() {
        return (Literal) beliefs.get(next++);
      }

      @Override
      public void remove() {
        BeliefBase.this.remove((Literal) beliefs.get(next - 1));
      }
    };
  }
}
