package doxa.mcapl;

import ail.syntax.ListTerm;
import ail.syntax.ListTermImpl;
import ail.syntax.Literal;
import ail.syntax.NumberTerm;
import ail.syntax.NumberTermImpl;
import ail.syntax.Predicate;
import ail.syntax.StringTerm;
import ail.syntax.StringTermImpl;
import ail.syntax.Term;
import ail.syntax.Unifier;
import ail.syntax.VarTerm;
import doxa.lang.Model;
import doxa.terms.Host;
import java.util.ArrayList;
import java.util.List;

/** Turns doxa's terms into MCAPL's objects, and back. An encoder numbers one term's variables. */
final class TermCodec {
  private final Unifier bindings;
  private List<Term> variables;

  private TermCodec(Unifier unifier) {
    bindings = unifier;
  }

  /**
   * `written` is the term as the agent's program has it, or Host.none(). Where that has a variable,
   * MCAPL passes the variable with its value inside, and casts and instanceof can tell.
   */
  static Term decode(int term, int written) {
    int kind = Host.kind(term);
    if (kind == Host.VARIABLE) {
      return new VarTerm("V" + (int) Host.value(term));
    }
    if (Host.kind(written) == Host.VARIABLE) {
      return VarTerm.boundTo(decode(term, Host.none()));
    }
    switch (kind) {
      case Host.NUMBER:
        return new NumberTermImpl(Host.value(term));
      case Host.STRING:
        return new StringTermImpl(Host.text(term));
      case Host.LIST:
        ListTerm list = new ListTermImpl();
        if (Host.arity(term) != 0) {
          list.setHead(decodeArgument(term, written, 0));
          list.setTail((ListTerm) decodeArgument(term, written, 1));
        }
        return list;
      case Host.NEGATION:
        return new Literal(false, (Predicate) decodeArgument(term, written, 0));
      case Host.STRUCTURE:
        return withArguments(new Predicate(Host.text(term)), term, written);
      default:
        throw Model.unsupported("passing annotations, or arithmetic without a value, to Java");
    }
  }

  static Term decodeArgument(int term, int written, int index) {
    boolean fits = Host.arity(written) == Host.arity(term);
    return decode(Host.argument(term, index), fits ? Host.argument(written, index) : Host.none());
  }

  static <T extends Predicate> T withArguments(T head, int term, int written) {
    for (int i = 0; i < Host.arity(term); i++) {
      head.addTerm(decodeArgument(term, written, i));
    }
    return head;
  }

  static int encode(Term term) {
    return encode(term, new Unifier());
  }

  static int encode(Term term, Unifier bindings) {
    return new TermCodec(bindings).encodePart(term);
  }

  private int encodePart(Term part) {
    Term term = part instanceof VarTerm ? bindings.resolved(part) : part;
    if (term.isNumeric()) {
      return Host.number(((NumberTerm) term).solve());
    }
    if (term.isString()) {
      return Host.string(((StringTerm) term).getString());
    }
    if (term.isVar()) {
      return encodeVariable(term);
    }
    if (term.isList()) {
      return encodeList((ListTerm) term);
    }
    Predicate predicate = (Predicate) term;
    int[] arguments = new int[predicate.getTermsSize()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = encodePart(predicate.getTerm(i));
    }
    int plain = Host.structure(predicate.getFunctor(), arguments);
    return term.isLiteral() && ((Literal) term).negated() ? Host.negation(plain) : plain;
  }

  private int encodeVariable(Term variable) {
    if (variables == null) {
      variables = new ArrayList<Term>();
    }
    if (!variables.contains(variable)) {
      variables.add(variable);
    }
    return Host.variable(variables.indexOf(variable));
  }

  private int encodeList(ListTerm list) {
    int[] heads = new int[0];
    Term rest = list;
    while (rest != null && !rest.isVar() && ((ListTerm) rest).getHead() != null) {
      heads = java.util.Arrays.copyOf(heads, heads.length + 1);
      heads[heads.length - 1] = encodePart(((ListTerm) rest).getHead());
      rest = ((ListTerm) rest).getTail();
      rest = rest == null ? null : bindings.resolved(rest);
    }
    return Host.list(heads, rest != null && rest.isVar() ? encodeVariable(rest) : Host.nil());
  }
}
