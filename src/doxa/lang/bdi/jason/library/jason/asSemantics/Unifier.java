package jason.asSemantics;

import doxa.jason.Opaque;
import doxa.lang.Model;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.Pred;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/** Of two variables, the one that is first in the order of terms is bound to the other. */
public class Unifier implements Cloneable, Iterable<VarTerm>, Serializable {
  protected Map<VarTerm, Term> function = new HashMap<VarTerm, Term>();

  public Term get(String name) {
    return get(new VarTerm(name));
  }

  /** Null if it leads to no value. */
  public Term get(VarTerm variable) {
    Term value = function.get(variable);
    while (value instanceof VarTerm next) {
      value = function.get(next);
    }
    return value;
  }

  /** The last variable of the chain. It shortens the chain, which toString() shows. */
  public VarTerm deref(VarTerm variable) {
    VarTerm last = variable;
    while (function.get(last) instanceof VarTerm next) {
      last = next;
    }
    if (last != variable) {
      function.put(variable, last);
    }
    return last;
  }

  public Term remove(VarTerm variable) {
    return function.remove(variable);
  }

  public Iterator<VarTerm> iterator() {
    return function.keySet().iterator();
  }

  public int size() {
    return function.size();
  }

  public void clear() {
    function.clear();
  }

  public void setMap(Map<VarTerm, Term> map) {
    function = map;
  }

  public VarTerm getVarFromValue(Term value) {
    for (VarTerm variable : this) {
      if (function.get(variable).equals(value)) {
        return variable;
      }
    }
    return null;
  }

  public boolean unifies(Trigger left, Trigger right) {
    return left.sameType(right) && unifies(left.getLiteral(), right.getLiteral());
  }

  public boolean unifiesNoUndo(Trigger left, Trigger right) {
    return left.sameType(right) && unifiesNoUndo(left.getLiteral(), right.getLiteral());
  }

  public boolean unifies(Term left, Term right) {
    Map<VarTerm, Term> before = new HashMap<VarTerm, Term>(function);
    boolean fits = unifiesNoUndo(left, right);
    function = fits ? function : before;
    return fits;
  }

  /** The annotations on the left must be among those on the right. */
  public boolean unifiesNoUndo(Term left, Term right) {
    if (left == null || right == null) {
      return left == right;
    }
    if (!(left instanceof Pred && right instanceof Pred)
        || !isAnnotatedVariable(left) && !isAnnotatedVariable(right)) {
      return unifyTerms(left, right);
    }
    return ((Pred) left).hasSubsetAnnot((Pred) right, this) && unifyTerms(left, right)
        && dropAnnotations(left) && dropAnnotations(right);
  }

  private static boolean isAnnotatedVariable(Term term) {
    return term instanceof VarTerm variable && variable.hasAnnot();
  }

  /** X[a] takes a value without its annotations. */
  private boolean dropAnnotations(Term term) {
    if (isAnnotatedVariable(term)) {
      VarTerm variable = deref((VarTerm) term);
      if (function.get(variable) instanceof Pred value && value.isPred()) {
        bind(variable, value.copy().clearAnnots());
      }
    }
    return true;
  }

  protected boolean unifyTerms(Term first, Term second) {
    Term left = first.isArithExpr() ? first.capply(this) : first;
    Term right = second.isArithExpr() ? second.capply(this) : second;
    if (left.isVar() || right.isVar()) {
      return unifyVariables(left, right);
    }
    if (!(left.isLiteral() || left.isList()) || !(right.isLiteral() || right.isList())) {
      return left.equals(right);
    }
    if (left instanceof Opaque && right instanceof Opaque) {
      if (!left.isGround() || !right.isGround()) {
        throw Model.unsupported("unifying two pieces of code that have variables, in Java");
      }
      return left.equals(right);
    }
    return !(left instanceof Opaque || right instanceof Opaque)
        && unifyLiterals((Literal) left, (Literal) right);
  }

  private boolean unifyVariables(Term left, Term right) {
    Term leftValue = left.isVar() ? get((VarTerm) left) : left;
    Term rightValue = right.isVar() ? get((VarTerm) right) : right;
    if (leftValue != null) {
      return rightValue == null ? bind((VarTerm) right, leftValue)
                                : unifiesNoUndo(leftValue, rightValue);
    }
    VarTerm open = (VarTerm) left;
    if (rightValue != null) {
      return bind(open, rightValue);
    }
    VarTerm other = (VarTerm) right;
    boolean fits = unifyTerms(open.getNS(), other.getNS()) && open.negated() == other.negated();
    if (fits) {
      bind(open, other);
    }
    return fits;
  }

  private boolean unifyLiterals(Literal left, Literal right) {
    if (!left.getFunctor().equals(right.getFunctor())) {
      return false;
    }
    if (isOnlyTail(left)) {
      return unifiesNoUndo(left.getTerm(1), right);
    }
    if (isOnlyTail(right)) {
      return unifiesNoUndo(left, right.getTerm(1));
    }
    boolean fits = left.getArity() == right.getArity() && left.negated() == right.negated()
        && unifyNamespaces(left, right);
    for (int i = 0; fits && i < left.getArity(); i++) {
      fits = unifiesNoUndo(left.getTerm(i), right.getTerm(i));
    }
    return fits && left.hasSubsetAnnot(right, this);
  }

  private static boolean isOnlyTail(Literal term) {
    return term instanceof ListTerm list && list.getTerm() == null && list.isTail();
  }

  private boolean unifyNamespaces(Literal left, Literal right) {
    return left.getNS().equals(right.getNS()) || unifiesNoUndo(left.getNS(), right.getNS());
  }

  private VarTerm key(VarTerm variable) {
    return (VarTerm) deref(variable).cloneNS(Literal.DefaultNS).setNegated(Literal.LPos);
  }

  public void bind(VarTerm left, VarTerm right) {
    VarTerm one = key(left);
    VarTerm other = key(right);
    int order = one.compareTo(other);
    if (order != 0) {
      function.put(order < 0 ? one : other, order < 0 ? other : one);
    }
  }

  public void rename$(VarTerm variable, VarTerm replacement) {
    function.put(key(variable), key(replacement));
  }

  /** What the variable itself says, a negation or a namespace, is taken off the value. */
  public boolean bind(VarTerm variable, Term term) {
    Term value = term;
    if (variable.negated()) {
      if (!value.isLiteral() || !((Literal) value).negated()) {
        return false;
      }
      value = ((Literal) value).copy().setNegated(Literal.LPos);
    }
    if (value.isLiteral()) {
      if (!unifyNamespaces(variable, (Literal) value)) {
        return false;
      }
      if (((Literal) value).getNS() != Literal.DefaultNS) {
        value = value.cloneNS(Literal.DefaultNS);
      }
    }
    if (value instanceof VarTerm other) {
      bind(variable, other);
      return true;
    }
    if (occurs(variable, value)) {
      throw Model.unsupported("a term that contains itself");
    }
    function.put(key(variable), value);
    return true;
  }

  /** Also under another name. */
  private boolean occurs(VarTerm variable, Term value) {
    if (value.isGround()) {
      return false;
    }
    Map<VarTerm, Integer> inside = new HashMap<VarTerm, Integer>();
    value.countVars(inside);
    for (VarTerm each : inside.keySet()) {
      Term further = get(each);
      if (further == null ? end(each).equals(end(variable)) : occurs(variable, further)) {
        return true;
      }
    }
    return false;
  }

  private VarTerm end(VarTerm variable) {
    return function.get(variable) instanceof VarTerm next ? end(next) : variable;
  }

  public void compose(Unifier other) {
    for (VarTerm variable : other) {
      Term theirs = other.function.get(variable);
      if (theirs.isVar() && get(variable) != null) {
        unifies(theirs, get(variable));
      } else {
        function.put((VarTerm) variable.clone(), theirs.clone());
      }
    }
  }

  public Unifier clone() {
    Unifier same = new Unifier();
    same.function.putAll(function);
    return same;
  }

  public boolean equals(Object other) {
    return other instanceof Unifier that && function.equals(that.function);
  }

  public int hashCode() {
    return 31 * function.keySet().hashCode();
  }

  public String toString() {
    return function.toString();
  }
}
