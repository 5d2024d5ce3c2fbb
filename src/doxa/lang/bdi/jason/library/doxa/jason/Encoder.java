package doxa.jason;

import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSyntax.ArithExpr;
import jason.asSyntax.BinaryStructure;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LogExpr;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.PlanBodyImpl;
import jason.asSyntax.Rule;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.VarTerm;
import java.util.ArrayList;
import java.util.List;

/** Puts one term in the table, and numbers its variables. */
final class Encoder {
  /** A warning of this kind says that not every run is tried. */
  private static final int GAP = -1;

  /** With digits after it, the name of a variable that came from the table. */
  static final String NUMBERED = "V_";

  private final boolean isForPrinting;
  private final int firstFree;
  private List<VarTerm> newVariables;
  /** Above the numbered variables that were met. */
  private int limit;

  private Encoder(boolean isForPrinting, int firstFree) {
    this.isForPrinting = isForPrinting;
    this.firstFree = firstFree;
  }

  static int encode(Term term, int firstFree) {
    Encoder encoder = new Encoder(false, firstFree);
    int encoded = encoder.term(term);
    boolean mayClash = encoder.newVariables != null && encoder.limit > firstFree;
    return mayClash ? encode(term, encoder.limit) : encoded;
  }

  static String text(Term term) {
    return Forms.print(new Encoder(true, 0).term(term));
  }

  private int term(Term term) {
    if (term instanceof NumberTermImpl number) {
      return Host.number(number.solve());
    }
    if (term instanceof StringTerm string) {
      return stringOf(string.getString());
    }
    if (term instanceof ListTermImpl list) {
      return list(list);
    }
    if (term instanceof PlanBodyImpl body) {
      return term(body.deeds$());
    }
    if (term instanceof Opaque opaque) {
      int[] parts = all(opaque.parts);
      String name = opaque.name$();
      return opaque.isFunction ? Forms.function(name, parts) : Host.structure(name, parts);
    }
    if (term instanceof ArithExpr sum) {
      return Forms.operation(sum.getFunctor().trim(), all(sum.getTermsArray()));
    }
    if (term instanceof BinaryStructure formula) {
      return formula(formula);
    }
    if (term instanceof Trigger event) {
      int[] parts = {Host.atom(event.sign$()), term(event.getLiteral())};
      return Host.structure("$event", parts);
    }
    if (term instanceof Rule rule) {
      return Forms.join(Forms.RULE, new int[] {literal(rule), term(rule.getBody())});
    }
    if (term instanceof Literal literal) {
      return literal(literal);
    }
    String what = term == null ? "null" : "a term of the class " + term.getClass().getSimpleName();
    throw Model.unsupported("passing " + what + " from Java to an agent");
  }

  private int[] all(Term[] terms) {
    int[] encoded = new int[terms.length];
    for (int i = 0; i < terms.length; i++) {
      encoded[i] = term(terms[i]);
    }
    return encoded;
  }

  private int formula(BinaryStructure formula) {
    int[] operands = all(formula.getTermsArray());
    if (formula instanceof LogExpr logical) {
      int connective = logical.getOp() == LogExpr.LogicalOp.and ? Forms.AND : Forms.OR;
      return Forms.join(logical.isUnary() ? Forms.NOT : connective, operands);
    }
    return Host.structure(formula.getFunctor().trim(), operands);
  }

  private int literal(Literal literal) {
    int encoded = literal instanceof VarTerm variable ? variable(variable) : structure(literal);
    if (literal.negated()) {
      encoded = Host.negation(encoded);
    }
    if (literal.getNS() != Literal.DefaultNS) {
      encoded = Forms.join(Forms.SCOPED, new int[] {term(literal.getNS()), encoded});
    }
    if (literal.hasAnnot()) {
      encoded = Forms.join(Forms.ANNOTATED, new int[] {encoded, list(literal.getAnnots())});
    }
    return encoded;
  }

  private int structure(Literal literal) {
    int[] arguments = new int[literal.getArity()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = term(literal.getTerm(i));
    }
    int encoded = Host.structure(literal.getFunctor(), arguments);
    if (Forms.kind(encoded) != Forms.LITERAL) {
      throw Model.unsupported("a term with the name " + literal.getFunctor());
    }
    return encoded;
  }

  private int variable(VarTerm variable) {
    String name = variable.getFunctor();
    if (isForPrinting) {
      return Host.structure("$written", new int[] {Host.atom(name)});
    }
    int number = numberIn(name);
    if (number >= 0) {
      limit = Math.max(limit, number + 1);
      return Host.variable(number);
    }
    newVariables = newVariables == null ? new ArrayList<VarTerm>() : newVariables;
    if (!newVariables.contains(variable)) {
      newVariables.add(variable);
    }
    return Host.variable(firstFree + newVariables.indexOf(variable));
  }

  /** -1 unless the name is one that decoding gives. */
  private static int numberIn(String name) {
    int digits = name.length() - NUMBERED.length();
    int number = name.startsWith(NUMBERED) && digits > 0 && digits < 6 ? 0 : -1;
    for (int i = NUMBERED.length(); number >= 0 && i < name.length(); i++) {
      int digit = name.charAt(i) - '0';
      number = digit < 0 || digit > 9 ? -1 : number * 10 + digit;
    }
    return number;
  }

  private int list(ListTerm list) {
    int[] items = all(list.toArray(new Term[0]));
    ListTerm last = list.getLast();
    return Host.list(items, last.isEmpty() ? Host.nil() : term(((Literal) last).getTerm(1)));
  }

  /** One text stands for all that a date or a random number could give. */
  private static int stringOf(String text) {
    if (text == null || !Model.isOpaque(text)) {
      return Host.string(text);
    }
    Model.warn(GAP, "Java hands an agent a text that depends on the clock or on chance", null);
    return Host.string("(not known)");
  }
}
