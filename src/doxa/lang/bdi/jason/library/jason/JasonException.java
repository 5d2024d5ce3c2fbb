package jason;

import jason.asSemantics.DefaultInternalAction;
import jason.asSemantics.InternalAction;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;

public class JasonException extends Exception {
  public static final Term WRONG_ARGS = new Atom("wrong_arguments");
  public static final Term UNKNOW_ERROR = new Atom("unknown");

  protected Term error = new Atom("internal_action");
  protected ListTerm errorAnnots;

  public JasonException() {}

  public JasonException(String message) {
    super(message);
  }

  public JasonException(String message, Exception cause) {
    super(message, cause);
  }

  public JasonException(String message, Term error) {
    super(message);
    this.error = error;
  }

  public JasonException(String message, Term error, Exception cause) {
    super(message, cause);
    this.error = error;
  }

  public void addErrorAnnot(Term annotation) {
    if (errorAnnots == null) {
      errorAnnots = new ListTermImpl();
    }
    errorAnnots.add(annotation);
  }

  public ListTerm getErrorTerms() {
    ListTerm all = createBasicErrorAnnots(error, getMessage());
    all.addAll(errorAnnots == null ? null : errorAnnots.cloneLT());
    return all;
  }

  public static JasonException createWrongArgumentNb(DefaultInternalAction action) {
    int least = action.getMinArgs();
    int most = action.getMaxArgs();
    String range = least == most ? "" + least : "From " + least + " to " + most;
    String count = range.equals("1") ? "One argument is" : range + " arguments are";
    return new JasonException("The internal action '" + action.getClass().getSimpleName()
        + "' has not received the required number of argument(s). " + count + " expected.",
        WRONG_ARGS);
  }

  public static JasonException createWrongArgument(InternalAction action, String reason) {
    String name = action.getClass().getSimpleName();
    return new JasonException(
        "Wrong argument for internal action '" + name + "': " + reason, WRONG_ARGS);
  }

  public static ListTerm createBasicErrorAnnots(String kind, String message) {
    return createBasicErrorAnnots(new Atom(kind), message);
  }

  public static ListTerm createBasicErrorAnnots(Term kind, String message) {
    Term text = ASSyntax.createStructure("error_msg", new StringTermImpl(message));
    return ASSyntax.createList(ASSyntax.createStructure("error", kind), text);
  }
}
