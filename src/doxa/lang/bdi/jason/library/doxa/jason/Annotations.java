package doxa.jason;

import jason.asSemantics.Unifier;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.Pred;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Jason compares two sorted lists of annotations in one pass, and never goes back on a match. */
public final class Annotations {
  private Annotations() {}

  public static boolean areAmong(ListTerm wanted, ListTerm offered) {
    Iterator<Term> offers = offered.iterator();
    for (Term each : wanted) {
      int order = 1;
      while (order > 0 && offers.hasNext()) {
        order = each.compareTo(offers.next());
      }
      if (order != 0) {
        return false;
      }
    }
    return true;
  }

  /** Unifies each annotation of `pattern` with one of `other`. A tail takes those left over. */
  public static boolean match(Pred pattern, Literal other, Unifier bindings) {
    if (!other.hasAnnot()) {
      ListTerm own = pattern.getAnnots();
      return own.getTerm() == null && bindings.unifiesNoUndo(own.getTail(), new ListTermImpl());
    }
    List<Term> offers = other.getAnnots().getAsList();
    List<Term> variables = new ArrayList<Term>(offers);
    variables.removeIf(each -> !each.isVar());
    VarTerm open = other.getAnnots().getTail();
    boolean keepsTail = open != null;
    ListTerm wanted = pattern.capplyAnnots(bindings);
    boolean hasRestarted = false;
    int at = 0;
    for (Term each : wanted) {
      if (each.isVar() && !hasRestarted) {
        hasRestarted = true;
        at = 0;
      }
      boolean isFound = false;
      for (; at < offers.size(); at++) {
        if (bindings.unifiesNoUndo(each, offers.get(at))) {
          offers.remove(at);
          keepsTail &= at < offers.size();
          isFound = true;
        } else if (offers.get(at).compareTo(each) > 0) {
          isFound = !variables.isEmpty() && bindings.unifiesNoUndo(each, variables.remove(0));
        } else if (at + 1 < offers.size()) {
          continue;
        }
        break;
      }
      if (!isFound && open == null) {
        return false;
      }
      if (!isFound) {
        valueOf(open, bindings).add(each.clone());
      }
    }
    if (wanted.getTail() != null) {
      ListTerm rest = ASSyntax.createList(offers);
      if (keepsTail) {
        rest.setTail(open);
      }
      bindings.unifies(wanted.getTail(), rest);
    }
    return true;
  }

  private static ListTerm valueOf(VarTerm tail, Unifier bindings) {
    if (bindings.get(tail) == null) {
      bindings.unifies(tail, new ListTermImpl());
    }
    return (ListTerm) bindings.get(tail);
  }
}
