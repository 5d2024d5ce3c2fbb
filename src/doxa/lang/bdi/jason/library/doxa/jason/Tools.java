package doxa.jason;

import doxa.lang.Model;
import doxa.terms.Host;
import jason.JasonException;
import jason.NoValueException;
import jason.asSemantics.ArithFunction;
import jason.asSemantics.InternalAction;
import jason.asSemantics.Unifier;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.Iterator;

/** Runs the internal actions and functions that users write. */
final class Tools {
  /** It has only the free variables of the call, and those not by their names. */
  private static final class PlanUnifier extends Unifier {
    @Override
    public Term get(String name) {
      throw Model.unsupported("looking up a plan's variable by its name");
    }
  }

  private Tools() {}

  static int serve(Mind mind, String name, int request) {
    if (name.equals("forget")) {
      mind.searches = null;
      return Host.none();
    }
    int number = (int) Host.value(Host.argument(request, 0));
    int first = Host.argument(request, 1);
    try {
      if (name.equals("more")) {
        return next(mind, number, first);
      }
      return name.equals("function")
          ? evaluate(mind, (ArithFunction) mind.tools[number], first)
          : execute(mind, (InternalAction) mind.tools[number], request);
    } catch (JasonException refusal) {
      return Views.term("$refused", Codec.encode(refusal.getErrorTerms()));
    } catch (Exception thrown) {
      String what = name.equals("function") ? "a function" : "an internal action";
      Model.warn(Platform.EXCEPTION, what + " of " + mind.name + " throws " + thrown, thrown);
      return Host.atom("$threw");
    }
  }

  /** The request is internal(number, variables, name, arguments, whether it is a deed). */
  @SuppressWarnings("unchecked")
  private static int execute(Mind mind, InternalAction action, int request) throws Exception {
    boolean isDeed = Views.isTrue(Host.argument(request, 4));
    if (!isDeed && !action.canBeUsedInContext()) {
      return Host.none();
    }
    Literal call = new LiteralImpl(Host.text(Host.argument(request, 2)));
    call.addTerms(Views.terms(Host.argument(request, 3)));
    Term variables = Codec.decode(Host.argument(request, 1));
    Unifier unifier = new PlanUnifier();
    Object result = action.execute(mind.system, unifier, action.prepareArguments(call, unifier));
    if (isDeed && result instanceof Iterator) {
      Iterator<Unifier> search = (Iterator<Unifier>) result;
      boolean hasSolution = search.hasNext();
      unifier = hasSolution ? search.next() : null;
      result = hasSolution;
    }
    boolean isSearch = result instanceof Iterator;
    if (!isSearch && !Boolean.TRUE.equals(result)) {
      return Host.none();
    }
    if (isDeed && action.suspendIntention()) {
      throw Model.unsupported("an internal action that suspends its intention");
    }
    if (!isSearch) {
      return solution(unifier, variables);
    }
    if (mind.searches == null) {
      mind.searches = new ArrayList<Iterator<Unifier>>();
    }
    mind.searches.add((Iterator<Unifier>) result);
    return Views.term("$search", Host.number(mind.searches.size() - 1));
  }

  private static int next(Mind mind, int number, int variables) {
    Iterator<Unifier> search = mind.searches.get(number);
    if (search.hasNext()) {
      return solution(search.next(), Codec.decode(variables));
    }
    if (number == mind.searches.size() - 1) {
      mind.searches.remove(number);
    }
    return Host.none();
  }

  /** The list of the variables' values. */
  private static int solution(Unifier unifier, Term variables) {
    return Codec.encode(variables.capply(unifier), ((ListTerm) variables).size());
  }

  private static int evaluate(Mind mind, ArithFunction function, int arguments) throws Exception {
    Term[] terms = Views.terms(arguments);
    for (Term each : terms) {
      if (!each.isGround() && !function.allowUngroundTerms()) {
        return Host.none();
      }
    }
    try {
      return Host.number(function.evaluate(mind.system, terms));
    } catch (NoValueException none) {
      return Host.none();
    }
  }
}
