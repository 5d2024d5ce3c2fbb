package doxa.jason;

import doxa.lang.Model;
import doxa.terms.Host;
import jason.asSyntax.ArithExpr;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.ListTermImpl;
import jason.asSyntax.Literal;
import jason.asSyntax.LiteralImpl;
import jason.asSyntax.LogExpr;
import jason.asSyntax.LogicalFormula;
import jason.asSyntax.NumberTerm;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.Plan;
import jason.asSyntax.PlanBodyImpl;
import jason.asSyntax.RelExpr;
import jason.asSyntax.Rule;
import jason.asSyntax.StringTermImpl;
import jason.asSyntax.Term;
import jason.asSyntax.Trigger;
import jason.asSyntax.UnnamedVar;
import jason.asSyntax.VarTerm;
import java.util.Arrays;

/** Makes the objects that Jason's parser would make for a term of the table. */
final class Decoder {
  /** For each variable a string, which is empty for _; or none, if they go by number. */
  private final int names;
  private VarTerm[] unnamed;

  Decoder(int names) {
    this.names = names;
  }

  Term term(int term) {
    int kind = Forms.kind(term);
    if (kind == Forms.LITERAL && Host.arity(term) == 0) {
      String name = Host.text(term);
      return name.equals("default") ? Literal.DefaultNS : orTruthValue(new Atom(name));
    }
    Term made = decode(term, kind);
    return kind == Forms.SCOPED && made.isAtom() ? new Atom((Literal) made) : made;
  }

  Term formula(int term) {
    Term made = decode(term, Forms.kind(term));
    return made.isAtom() ? orTruthValue((Literal) made) : made;
  }

  private static Literal orTruthValue(Literal atom) {
    String name = atom.getFunctor();
    return name.equals("true") ? Literal.LTrue : name.equals("false") ? Literal.LFalse : atom;
  }

  private Term decode(int term, int kind) {
    return switch (kind) {
      case Forms.VARIABLE -> variable((int) Host.value(term));
      case Forms.NUMBER -> new NumberTermImpl(Host.value(term));
      case Forms.STRING -> new StringTermImpl(Host.text(term));
      case Forms.LITERAL -> literal(term);
      case Forms.LIST -> list(term);
      case Forms.NEGATED -> inner(term, 0).setNegated(Literal.LNeg);
      case Forms.SCOPED -> inner(term, 1).cloneNS((Atom) term(Host.argument(term, 0)));
      case Forms.ANNOTATED -> inner(term, 0).setAnnots(list(Host.argument(term, 1)));
      case Forms.ARITHMETIC -> arithmetic(term);
      case Forms.RELATION -> relation(term);
      case Forms.AND -> chain(term, LogExpr.LogicalOp.and, 0);
      case Forms.OR -> chain(term, LogExpr.LogicalOp.or, 0);
      case Forms.NOT -> new LogExpr(LogExpr.LogicalOp.not, operand(term, 0));
      case Forms.RULE -> rule(term);
      case Forms.EVENT -> trigger(term);
      case Forms.BODY -> PlanBodyImpl.of$(list(term), true);
      case Forms.PLAN -> Plan.of$(parts(term), true);
      default -> other(Host.text(term), parts(term));
    };
  }

  /** A variable that has kept its name is $written(Name). */
  private static Term other(String name, Term[] parts) {
    boolean isNamed = name.equals("$written") && parts[0].isAtom();
    return isNamed ? new VarTerm(parts[0].toString()) : new Opaque(name, parts, false);
  }

  private VarTerm variable(int index) {
    if (names == Host.none()) {
      return new VarTerm(Encoder.NUMBERED + index);
    }
    String name = Host.text(Host.argument(names, index));
    if (name.startsWith("_")) {
      return new UnnamedVar(-Integer.parseInt(name.substring(1)));
    }
    if (!name.isEmpty()) {
      return new VarTerm(name);
    }
    unnamed = unnamed == null ? new VarTerm[Host.arity(names)] : unnamed;
    if (unnamed[index] == null) {
      unnamed[index] = UnnamedVar.fresh$(Literal.DefaultNS, index);
    }
    return (VarTerm) unnamed[index].clone();
  }

  private Literal literal(int term) {
    Literal literal = new LiteralImpl(Host.text(term));
    for (int i = 0, arity = Host.arity(term); i < arity; i++) {
      literal.addTerm(term(Host.argument(term, i)));
    }
    return literal;
  }

  /** What a negation, a namespace or annotations stand around. */
  private Literal inner(int term, int index) {
    int part = Host.argument(term, index);
    if (decode(part, Forms.kind(part)) instanceof LiteralImpl literal) {
      return literal;
    }
    throw Model.unsupported("passing " + Forms.print(term) + " to Java");
  }

  private ListTerm list(int term) {
    ListTerm list = new ListTermImpl();
    ListTerm last = list;
    int rest = term;
    for (; Host.kind(rest) == Host.LIST && rest != Host.nil(); rest = Host.argument(rest, 1)) {
      last = last.append(term(Host.argument(rest, 0)));
    }
    if (rest != Host.nil()) {
      last.setNext(term(rest));
    }
    return list;
  }

  Term[] parts(int term) {
    Term[] parts = new Term[Host.arity(term)];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = term(Host.argument(term, i));
    }
    return parts;
  }

  private Term arithmetic(int term) {
    Term[] operands = parts(term);
    int index = Arrays.asList(Forms.OPERATORS.split(" ")).indexOf(Host.text(term));
    if (index < 0 || !(operands[0] instanceof NumberTerm left)
        || !(operands[operands.length - 1] instanceof NumberTerm right)) {
      return new Opaque(Host.text(term), operands, true);
    }
    ArithExpr.ArithmeticOp operator = ArithExpr.ArithmeticOp.values()[index];
    return operands.length == 1 ? new ArithExpr(operator, left)
                                : new ArithExpr(left, operator, right);
  }

  private Term relation(int term) {
    RelExpr.RelationalOp found = null;
    for (RelExpr.RelationalOp each : RelExpr.RelationalOp.values()) {
      found = each.toString().trim().equals(Host.text(term)) ? each : found;
    }
    return new RelExpr(formula(Host.argument(term, 0)), found, formula(Host.argument(term, 1)));
  }

  private LogicalFormula operand(int term, int index) {
    if (formula(Host.argument(term, index)) instanceof LogicalFormula operand) {
      return operand;
    }
    throw Model.unsupported("passing " + Forms.print(term) + " to Java");
  }

  private LogicalFormula chain(int term, LogExpr.LogicalOp operator, int from) {
    LogicalFormula first = operand(term, from);
    boolean isLast = from + 1 == Host.arity(term);
    return isLast ? first : new LogExpr(first, operator, chain(term, operator, from + 1));
  }

  private Rule rule(int term) {
    Rule rule = new Rule(inner(term, 0), operand(term, 1));
    rule.setAsTerm(true);
    return rule;
  }

  private Trigger trigger(int term) {
    Trigger trigger = Trigger.of$(Host.text(Host.argument(term, 0)), inner(term, 1));
    trigger.setAsTriggerTerm(true);
    return trigger;
  }
}
