package doxa.mcapl;

import ail.syntax.Action;
import ail.syntax.NumberTerm;
import ail.syntax.NumberTermImpl;
import ail.syntax.StringTerm;
import ail.syntax.StringTermImpl;
import ail.syntax.Term;
import ail.syntax.Unifier;
import ail.syntax.VarTerm;
import doxa.lang.Model;

/** The actions that DefaultEnvironment performs by itself. */
public final class DefaultActions {
  private DefaultActions() {}

  public static Unifier perform(Action action) {
    Unifier bindings = new Unifier();
    Term value = valueOf(action);
    if (value != null) {
      int last = action.getFunctor().equals("toString") ? 1 : 2;
      bindings.unifies((VarTerm) action.getTerm(last), value);
    } else if (action.getFunctor().equals("print") && Model.isRecorded()) {
      for (int i = 0; i < action.getTermsSize(); i++) {
        Term part = action.getTerm(i);
        Model.print(part.isString() ? ((StringTerm) part).getString() : part.toString());
      }
      Model.print("\n");
    }
    return bindings;
  }

  private static Term valueOf(Action action) {
    switch (action.getFunctor()) {
      case "sum":
        return new NumberTermImpl(number(action, 0) + number(action, 1));
      case "minus":
        return new NumberTermImpl(number(action, 0) - number(action, 1));
      case "times":
        return new NumberTermImpl(number(action, 0) * number(action, 1));
      case "div":
        return new NumberTermImpl(number(action, 0) / number(action, 1));
      case "append":
        return new StringTermImpl(string(action, 0) + string(action, 1));
      case "toString":
        return new StringTermImpl(action.getTerm(0).toString());
      default:
        return null;
    }
  }

  private static double number(Action action, int index) {
    return ((NumberTerm) action.getTerm(index)).solve();
  }

  private static String string(Action action, int index) {
    return ((StringTerm) action.getTerm(index)).getString();
  }
}
