package jason.asSyntax;

import doxa.jason.Syntax;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

public class ASSyntax {
  public static Literal createLiteral(String functor, Term... terms) {
    return createLiteral(Literal.DefaultNS, Literal.LPos, functor, terms);
  }

  public static Literal createLiteral(Atom namespace, String functor, Term... terms) {
    return createLiteral(namespace, Literal.LPos, functor, terms);
  }

  public static Literal createLiteral(boolean isPositive, String functor, Term... terms) {
    return createLiteral(Literal.DefaultNS, isPositive, functor, terms);
  }

  public static Literal createLiteral(
      Atom namespace, boolean isPositive, String functor, Term... terms) {
    return new LiteralImpl(namespace, isPositive, functor).addTerms(terms);
  }

  public static Structure createStructure(String functor, Term... terms) {
    return (Structure) new Structure(functor).addTerms(terms);
  }

  public static Atom createAtom(String functor) {
    return new Atom(Objects.requireNonNull(functor));
  }

  public static NumberTerm createNumber(double value) {
    return new NumberTermImpl(value);
  }

  public static StringTerm createString(String text) {
    return new StringTermImpl(text);
  }

  public static StringTerm createString(Object object) {
    return new StringTermImpl(object.toString());
  }

  public static VarTerm createVar() {
    return new UnnamedVar();
  }

  public static VarTerm createVar(String name) {
    return new VarTerm(name);
  }

  public static VarTerm createVar(Atom namespace, String name) {
    return new VarTerm(namespace, name);
  }

  public static VarTerm createVar(boolean isPositive, String name) {
    return (VarTerm) new VarTerm(name).setNegated(isPositive);
  }

  public static ListTerm createList(Term... items) {
    ListTerm list = new ListTermImpl();
    list.addAll(Arrays.asList(items));
    return list;
  }

  /** Unlike the other, it copies the items. */
  public static ListTerm createList(Collection<Term> items) {
    ListTerm list = new ListTermImpl();
    list.addAll(Objects.requireNonNull(items));
    return list.cloneLT();
  }

  public static Rule createRule(Literal head, LogicalFormula body) {
    return new Rule(head, body);
  }

  public static NumberTerm parseNumber(String text) {
    return new NumberTermImpl(Double.parseDouble(text));
  }

  public static Term parseTerm(String text) throws ParseException {
    return Syntax.strictly(Syntax.TERM, text);
  }

  public static Literal parseLiteral(String text) throws ParseException {
    return (Literal) Syntax.strictly(Syntax.LITERAL, text);
  }

  public static Structure parseStructure(String text) throws ParseException {
    return Structure.of$((Literal) parseTerm(text));
  }

  public static VarTerm parseVar(String text) throws ParseException {
    if (parseLiteral(text) instanceof VarTerm variable) {
      return variable;
    }
    throw new ParseException("expected a variable, in " + text);
  }

  public static ListTerm parseList(String text) throws ParseException {
    return (ListTerm) Syntax.strictly(Syntax.LIST, text);
  }

  public static LogicalFormula parseFormula(String text) throws ParseException {
    return (LogicalFormula) Syntax.strictly(Syntax.FORMULA, text);
  }

  public static Trigger parseTrigger(String text) throws ParseException {
    return (Trigger) Syntax.strictly(Syntax.TRIGGER, text);
  }

  public static Rule parseRule(String text) throws ParseException {
    return (Rule) Syntax.strictly(Syntax.RULE, text);
  }

  public static Plan parsePlan(String text) throws ParseException {
    return (Plan) Syntax.strictly(Syntax.PLAN, text);
  }

  public static PlanBody parsePlanBody(String text) throws ParseException {
    return (PlanBody) Syntax.strictly(Syntax.BODY, text);
  }

  /** A number becomes the first of Byte, Integer, Float, Long and Double that holds it. */
  public static Object termToObject(Term term) {
    if (term.isNumeric()) {
      return boxed(term.capply(null) instanceof NumberTermImpl number ? number.solve() : 0);
    }
    if (term.isList()) {
      List<Object> objects = new ArrayList<Object>();
      for (Term item : (ListTerm) term) {
        objects.add(termToObject(item));
      }
      return objects;
    }
    if (term.equals(Literal.LTrue) || term.equals(Literal.LFalse)) {
      return term.equals(Literal.LTrue);
    }
    if (term instanceof ObjectTerm holder) {
      return holder.getObject();
    }
    return term instanceof StringTerm string ? string.getString() : term.toString();
  }

  private static Object boxed(double value) {
    if ((byte) value == value) {
      return (byte) value;
    }
    if ((int) value == value) {
      return (int) value;
    }
    if ((float) value == value) {
      return (float) value;
    }
    if ((long) value == value) {
      return (long) value;
    }
    return value;
  }
}
