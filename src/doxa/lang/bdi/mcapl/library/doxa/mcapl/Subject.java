package doxa.mcapl;

import ail.syntax.Message;
import ail.syntax.Term;
import doxa.terms.Inspector;

/** What properties and stories read of an MCAPL project: the fields of its environment. */
public final class Subject implements Inspector.Subject {
  @Override
  public Object root() {
    return Platform.environment();
  }

  @Override
  public boolean isTerm(Object object) {
    return object instanceof Term || object instanceof Message;
  }

  @Override
  public int termOf(Object object) {
    return TermCodec.encode(object instanceof Term ? (Term) object : ((Message) object).toTerm());
  }

  /** It calls no toString() of a user's. */
  public static String textOf(Object value) {
    return value instanceof Term ? value.toString() : Inspector.textOf(value);
  }
}
