package jason.asSyntax;

import doxa.jason.Syntax;
import jason.asSemantics.Agent;
import jason.asSemantics.Unifier;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A change that a subclass has no room for is ignored, as Jason only logs it. */
public abstract class Literal extends DefaultTerm implements LogicalFormula {
  public static final boolean LPos = true;
  public static final boolean LNeg = false;
  public static final Atom DefaultNS = new DefaultNameSpace();
  public static final Literal LTrue = new TrueLiteral();
  public static final Literal LFalse = new FalseLiteral();

  public static Literal parseLiteral(String text) {
    return (Literal) Syntax.leniently(Syntax.LITERAL, text);
  }

  /** Of Jason 1. */
  public static Literal tryParsingLiteral(String text) throws ParseException {
    return ASSyntax.parseLiteral(text);
  }

  public abstract String getFunctor();

  public abstract Atom getNS();

  public abstract Literal cloneNS(Atom namespace);

  public Literal copy() {
    return (Literal) clone();
  }

  public Literal newFunctor(String functor) {
    Literal renamed = new LiteralImpl(getNS(), !negated(), functor).addAnnots(getAnnots());
    return hasTerm() ? renamed.addTerms(getTerms()) : renamed;
  }

  public boolean isLiteral() {
    return true;
  }

  public PredicateIndicator getPredicateIndicator() {
    return new PredicateIndicator(getNS(), (negated() ? "~" : "") + getFunctor(), getArity());
  }

  public int getArity() {
    return 0;
  }

  public boolean hasTerm() {
    return getArity() > 0;
  }

  public Term getTerm(int index) {
    return null;
  }

  public List<Term> getTerms() {
    return new ArrayList<Term>();
  }

  public Term[] getTermsArray() {
    return hasTerm() ? getTerms().toArray(new Term[0]) : new Term[0];
  }

  public void addTerm(Term term) {}

  public void delTerm(int index) {}

  public void setTerm(int index, Term term) {}

  public Literal addTerms(Term... more) {
    return addTerms(Arrays.asList(more));
  }

  public Literal addTerms(List<Term> more) {
    return null;
  }

  public Literal setTerms(List<Term> all) {
    return null;
  }

  public void makeTermsAnnon() {
    for (int i = 0; i < getArity(); i++) {
      setTerm(i, UnnamedVar.fresh$(DefaultNS, i));
    }
  }

  public Literal makeVarsAnnon() {
    return makeVarsAnnon(new Unifier());
  }

  public Literal makeVarsAnnon(Unifier renamed) {
    return this;
  }

  public ListTerm getAnnots() {
    return null;
  }

  public ListTerm getAnnots(String functor) {
    return new ListTermImpl();
  }

  public Literal getAnnot(String functor) {
    return null;
  }

  public boolean hasAnnot() {
    return false;
  }

  public boolean hasAnnot(Term annotation) {
    return false;
  }

  public boolean hasSubsetAnnot(Literal other) {
    return true;
  }

  public boolean hasSubsetAnnot(Literal other, Unifier bindings) {
    return true;
  }

  public Literal setAnnots(ListTerm all) {
    return null;
  }

  public Literal clearAnnots() {
    return this;
  }

  public boolean addAnnot(Term annotation) {
    return false;
  }

  public Literal addAnnots(Term... more) {
    return addAnnots(Arrays.asList(more));
  }

  public Literal addAnnots(List<Term> more) {
    return null;
  }

  public boolean importAnnots(Literal other) {
    return false;
  }

  public boolean delAnnot(Term annotation) {
    return false;
  }

  public boolean delAnnots(List<Term> some) {
    return false;
  }

  public boolean delAnnots() {
    return false;
  }

  public ListTerm getSources() {
    return new ListTermImpl();
  }

  public boolean hasSource() {
    return !getSources().isEmpty();
  }

  public boolean hasSource(Term source) {
    return hasAnnot() && hasAnnot(Pred.createSource(source));
  }

  public Literal addSource(Term source) {
    return null;
  }

  public boolean delSource(Term source) {
    return hasAnnot() && delAnnot(Pred.createSource(source));
  }

  public void delSources() {}

  public Literal noSource() {
    Literal bare = copy();
    bare.delSources();
    return bare;
  }

  public boolean canBeAddedInBB() {
    return false;
  }

  public boolean subjectToBUF() {
    return true;
  }

  public boolean negated() {
    return false;
  }

  public Literal setNegated(boolean isPositive) {
    return null;
  }

  public boolean equalsAsStructure(Object other) {
    return false;
  }

  public Iterator<Unifier> logicalConsequence(Agent agent, Unifier bindings) {
    return agent.solve(this, bindings);
  }

  public ListTerm getAsListOfTerms() {
    ListTerm arguments = new ListTermImpl();
    arguments.addAll(getTerms());
    Term annotations = hasAnnot() ? getAnnots().cloneLT() : new ListTermImpl();
    Term name = new LiteralImpl(!negated(), getFunctor());
    return ASSyntax.createList(getNS(), name, arguments, annotations);
  }

  public Literal forceFullLiteralImpl() {
    return this instanceof LiteralImpl || !isAtom() ? this : new LiteralImpl(this);
  }

  /** An atom of which there is one, in no namespace but the default. */
  private abstract static class Constant extends Atom {
    Constant(String name) {
      super(name);
    }

    public Literal cloneNS(Atom namespace) {
      return this;
    }
  }

  private static final class TrueLiteral extends Constant {
    TrueLiteral() {
      super("true");
    }
  }

  private static final class FalseLiteral extends Constant {
    FalseLiteral() {
      super("false");
    }
  }

  private static final class DefaultNameSpace extends Constant {
    DefaultNameSpace() {
      super("default");
    }

    public Atom getNS() {
      return this;
    }

    protected int calcHashCode() {
      return getFunctor().hashCode();
    }

    public boolean equals(Object other) {
      return other instanceof Atom atom && atom.isAtom() && atom.getFunctor().equals("default");
    }
  }
}
