package jason.asSyntax;

import doxa.jason.Annotations;
import jason.asSemantics.Unifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class Pred extends Structure {
  /** Sorted by compareTo(), without repeats; or null. */
  private ListTerm annotations;

  public Pred(String functor) {
    super(functor);
  }

  public Pred(String functor, int room) {
    super(functor, room);
  }

  public Pred(Atom namespace, String functor) {
    super(namespace, functor);
  }

  public Pred(Literal model) {
    this(model.getNS(), model);
  }

  public Pred(Atom namespace, Literal model) {
    super(namespace, model);
    annotations = model.hasAnnot() ? model.getAnnots().cloneLT() : null;
  }

  protected Pred(Literal model, Unifier bindings) {
    super(model, bindings);
    setAnnots(model.hasAnnot() ? (ListTerm) model.getAnnots().capply(bindings) : null);
  }

  public static Pred parsePred(String text) {
    Literal read = parseLiteral(text);
    boolean fits = read instanceof Pred && !read.isVar() && !read.negated();
    return fits ? new Pred(read) : null;
  }

  public static Pred createSource(Term source) {
    Pred annotation = new Pred("source");
    annotation.addTerm(source);
    return annotation;
  }

  public boolean isPred() {
    return true;
  }

  public boolean isAtom() {
    return !hasTerm() && !hasAnnot();
  }

  public boolean isGround() {
    return super.isGround() && (annotations == null || annotations.isGround());
  }

  private List<Term> listed() {
    return annotations == null ? new ArrayList<Term>() : annotations.getAsList();
  }

  public ListTerm getAnnots() {
    return annotations;
  }

  public ListTerm getAnnots(String functor) {
    ListTerm found = new ListTermImpl();
    for (Term each : listed()) {
      if (each.isLiteral() && ((Literal) each).getFunctor().equals(functor)) {
        found.add(each);
      }
    }
    return found;
  }

  public Literal getAnnot(String functor) {
    for (Term each : listed()) {
      int order = each.isLiteral() ? ((Literal) each).getFunctor().compareTo(functor) : -1;
      if (order >= 0) {
        return order == 0 ? (Literal) each : null;
      }
    }
    return null;
  }

  public boolean hasAnnot() {
    return annotations != null && !annotations.isEmpty();
  }

  public boolean hasAnnot(Term annotation) {
    for (Term each : listed()) {
      if (annotation.compareTo(each) < 0) {
        break;
      }
      if (annotation.equals(each)) {
        return true;
      }
    }
    return false;
  }

  public Literal setAnnots(ListTerm all) {
    annotations = null;
    addAnnots(all);
    if (all != null && all.getTail() != null) {
      annotations = annotations == null ? new ListTermImpl() : annotations;
      annotations.setTail(all.getTail());
    }
    return this;
  }

  public Literal clearAnnots() {
    return setAnnots(null);
  }

  public boolean addAnnot(Term annotation) {
    annotations = annotations == null ? new ListTermImpl() : annotations;
    ListTerm place = annotations;
    int order = annotation.compareTo(place.getTerm());
    while (order > 0) {
      place = place.getNext();
      order = annotation.compareTo(place.getTerm());
    }
    if (order < 0) {
      place.insert(annotation);
    }
    return order < 0;
  }

  public Literal addAnnots(List<Term> more) {
    if (more != null) {
      for (Term each : more) {
        addAnnot(each);
      }
    }
    return this;
  }

  /** Leaves in `other` only those that were new. */
  public boolean importAnnots(Literal other) {
    if (!other.hasAnnot()) {
      return false;
    }
    other.getAnnots().removeIf(each -> !addAnnot(each.clone()));
    return other.getAnnots().getTerm() != null;
  }

  public boolean delAnnot(Term annotation) {
    return annotations != null && annotations.remove(annotation);
  }

  public boolean delAnnots(List<Term> some) {
    boolean hasChanged = false;
    if (some != null && hasAnnot()) {
      for (Term each : some) {
        hasChanged |= delAnnot(each);
      }
    }
    return hasChanged;
  }

  public ListTerm capplyAnnots(Unifier bindings) {
    if (!hasAnnot()) {
      return new ListTermImpl();
    }
    return new Pred("").setAnnots((ListTerm) annotations.capply(bindings)).getAnnots();
  }

  public boolean hasSubsetAnnot(Literal other) {
    return !hasAnnot() || other.hasAnnot() && Annotations.areAmong(annotations, other.getAnnots());
  }

  public boolean hasSubsetAnnot(Literal other, Unifier bindings) {
    return !hasAnnot() || Annotations.match(this, other, bindings);
  }

  private static boolean isSource(Term annotation) {
    return annotation.isStructure() && ((Structure) annotation).getFunctor().equals("source");
  }

  public ListTerm getSources() {
    ListTerm sources = new ListTermImpl();
    for (Term each : listed()) {
      if (isSource(each)) {
        sources.add(((Structure) each).getTerm(0));
      }
    }
    return sources;
  }

  public Literal addSource(Term source) {
    return source == null ? this : addAnnots(createSource(source));
  }

  public void delSources() {
    if (annotations != null) {
      annotations.removeIf(each -> isSource(each));
    }
  }

  public boolean hasVar(VarTerm variable, Unifier bindings) {
    boolean has = super.hasVar(variable, bindings);
    for (Term each : listed()) {
      has = has || each.hasVar(variable, bindings);
    }
    return has;
  }

  public void countVars(Map<VarTerm, Integer> counts) {
    super.countVars(counts);
    for (Term each : listed()) {
      each.countVars(counts);
    }
  }

  public Literal makeVarsAnnon(Unifier renamed) {
    if (annotations instanceof Structure list) {
      list.makeVarsAnnon(renamed);
    }
    return super.makeVarsAnnon(renamed);
  }

  public boolean equals(Object other) {
    if (other instanceof Pred that && other != this) {
      return super.equals(that) && hasSubsetAnnot(that) && that.hasSubsetAnnot(this);
    }
    return other == this || !hasAnnot() && super.equals(other);
  }

  public boolean equalsAsStructure(Object other) {
    return super.equals(other);
  }

  public Term clone() {
    return new Pred(this);
  }

  public Literal cloneNS(Atom namespace) {
    return new Pred(namespace, this);
  }

  public Term capply(Unifier bindings) {
    return new Pred(this, bindings);
  }

  public boolean apply(Unifier bindings) {
    boolean hasChanged = hasAnnot() && annotations.apply(bindings);
    setAnnots(annotations);
    return super.apply(bindings) || hasChanged;
  }

  public String toStringAsTerm() {
    return super.toString();
  }
}
