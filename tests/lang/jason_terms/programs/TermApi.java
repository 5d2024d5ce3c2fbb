import jason.asSemantics.Unifier;
import jason.asSyntax.*;
import jason.asSyntax.parser.*;
import jason.util.Pair;
import java.util.*;

/** Prints what Jason's classes of terms do with fixed and with random texts. */
public class TermApi {
  static final String[] FIXED = {
    "a", "true", "default", "~a", "f(a,1,2.5,\"s\\n\\\"\")", "p(-1)", "p(1+2*X)", "p(7 div 2,2**3)",
    "n::p(x)[b,a,source(self)]", "::p", "n::source(a)", "p(n::q)", "X[a|T]", "~X", "N::p", "'Odd one'",
    "p([1,2|T],[])", "p(a & not b | X < 2)", "p(X = a, Y =.. [f])", "p(1e3,0.1,1e21,1e-7,.5)",
    "p(_1,_1)", "a b", "a(1).", "a(", "a()", "", "3", "\"s\"", "[a]", "p(a,)", "p(a b)", "for", "p(if)",
    "a#", "a(1) #", "a b #", "p(\"open)", "p(\"\\q\")", "p(a+1)", "end", "p(50%)",
    "p({+!g(X)})", "p({a :- b & c})", "+!g(1)", "-b[x]", "^!g", "+?g", "p(Upper, lower_Case9)"};

  interface Call {
    Object call() throws Exception;
  }

  static Random random;

  static String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  static String several(int depth, int most) {
    String text = term(depth);
    for (int i = random.nextInt(most); i > 0; i--) {
      text += "," + term(depth);
    }
    return text;
  }

  static String literal(int depth) {
    String text = pick("", "", "", "", "", "", "~", "n::") + pick("p", "p", "q", "r");
    text += depth > 0 && random.nextInt(4) > 0 ? "(" + several(depth - 1, 2) + ")" : "";
    return text + (depth > 0 && random.nextInt(3) == 0 ? annotations() : "");
  }

  static String annotations() {
    String text = "";
    for (int i = random.nextInt(3); i >= 0; i--) {
      text += (text.isEmpty() ? "" : ",") + pick("a", "b", "c(1)", "c(A)", "source(s)", "B", "2");
    }
    return "[" + text + pick("", "", "", "", "|R") + "]";
  }

  static String term(int depth) {
    switch (random.nextInt(depth > 0 ? 8 : 5)) {
      case 0:
        return pick("1", "2", "2.5", "-1", "0", "1+1");
      case 1:
        return pick("\"s\"", "\"\"", "a", "a", "b", "true", "[]");
      case 2:
      case 3:
        return pick("X", "Y", "Z", "X", "Y", "W[a]", "~V");
      case 4:
        return literal(0);
      case 5:
        return "[" + several(depth - 1, 3) + pick("", "", "|T") + "]";
      default:
        return literal(depth);
    }
  }

  static String shown(Object value) {
    boolean isTerm = value instanceof Term;
    return value + (isTerm ? ":" + value.getClass().getSimpleName() : "");
  }

  static void show(String what, Call call) {
    try {
      System.out.print(" " + what + "=" + shown(call.call()));
    } catch (Exception | TokenMgrError e) {
      System.out.print(" " + what + "!" + e.getClass().getSimpleName());
    }
  }

  static Object describe(Term t) {
    if (t == null) {
      return null;
    }
    boolean[] tests = {t.isAtom(), t.isLiteral(), t.isStructure(), t.isPred(), t.isVar(), t.isList(),
      t.isNumeric(), t.isString(), t.isGround(), t.isRule(), t.isArithExpr(), t.isUnnamedVar()};
    String text = shown(t) + " #" + t.hashCode() + " ";
    for (boolean test : tests) {
      text += test ? 1 : 0;
    }
    if (t instanceof Literal l && !t.isList()) {
      text += " " + l.getPredicateIndicator() + " #" + l.getPredicateIndicator().hashCode();
      for (int i = 0; i < l.getArity(); i++) {
        text += " " + shown(l.getTerm(i));
      }
    }
    return text + " " + t.clone().equals(t);
  }

  static void parse(String text) {
    System.out.print(text + " ->");
    show("literal", () -> describe(Literal.parseLiteral(text)));
    show("strict", () -> ASSyntax.parseLiteral(text));
    show("term", () -> ASSyntax.parseTerm(text));
    show("structure", () -> Structure.parse(text));
    show("list", () -> ListTermImpl.parseList(text));
    show("trigger", () -> describe(Trigger.parseTrigger(text)));
    System.out.println();
  }

  static Literal read(String text) {
    return Literal.parseLiteral(text);
  }

  static Object after(Object changed, Object result) {
    return shown(result) + "/" + changed;
  }

  static void change(String text, Term item) {
    System.out.print(text + " with " + item + " ->");
    Literal l = read(text);
    show("add", () -> after(l, l.addAnnot(item)));
    show("has", () -> l.hasAnnot(item) + " " + l.hasSource() + " " + l.hasSource(new Atom("s")));
    show("get", () -> l.getAnnot("c") + " " + l.getAnnots("c") + " " + l.getSources());
    show("import", () -> after(l, l.importAnnots(read("x[b,d]"))));
    show("del", () -> after(l, l.delAnnot(item)));
    show("noSource", () -> l.noSource());
    show("negate", () -> describe(l.copy().setNegated(Literal.LNeg)));
    show("rename", () -> l.newFunctor("r"));
    show("parts", () -> read(text).getAsListOfTerms());
    show("as", () -> describe(new Structure(l)) + " " + describe(new Pred(l)));
    show("same", () -> l.equals(new Structure(l)) + " " + new Structure(l).equals(l)
        + " " + new Atom(l).equals(l) + " " + l.equalsAsStructure(read(text)));
    System.out.println();
  }

  static void compare(String one, String other) throws Exception {
    System.out.print(one + " and " + other + " ->");
    Term left = ASSyntax.parseTerm(one);
    Term right = ASSyntax.parseTerm(other);
    show("equals", () -> left.equals(right));
    show("order", () -> Integer.signum(left.compareTo(right)));
    show("subsumes", () -> left.subsumes(right));
    // Each variable is on one side only, so that few terms come to contain themselves.
    Term apart = ASSyntax.parseTerm(other.replaceAll("([A-Z])", "$1o"));
    Unifier u = new Unifier();
    show("unifies", () -> u.unifies(left, apart) + " " + u.size());
    show("applied", () -> shown(left.capply(u)) + " " + shown(apart.capply(u)));
    System.out.println();
  }

  static List<Object> all(Iterator<?> items) {
    List<Object> found = new ArrayList<>();
    while (items.hasNext()) {
      found.add(items.next());
    }
    return found;
  }

  static void lists(String one, String other) throws Exception {
    System.out.print(one + " and " + other + " ->");
    ListTerm l = ASSyntax.parseList(one);
    ListTerm m = ASSyntax.parseList(other);
    Term item = m.get(0);
    int index = random.nextInt(4);
    show("read", () -> describe(l) + " " + l.size() + " " + l.getAsList() + " " + l.getTail());
    show("at", () -> l.get(index) + " " + l.contains(item) + " " + l.lastIndexOf(item));
    show("index", () -> l.indexOf(item));
    show("reverse", () -> l.reverse());
    // With a sum among the items, Jason's order has cycles, and the shape of a tree decides.
    if (!(one + other).contains("+") && !(one + other).contains("-")) {
      show("sets", () -> l.union(m) + " " + l.intersection(m) + " " + l.difference(m));
    }
    show("subsets", () -> all(l.subSets(2)));
    show("hashed", () -> new HashSet<Term>(l));
    show("object", () -> ASSyntax.termToObject(l));
    for (int way = 0; way < 11; way++) {
      ListTerm k = l.cloneLT();
      int chosen = way;
      show("change" + way, () -> after(k, switch (chosen) {
        case 0 -> k.add(item);
        case 1 -> k.remove(index);
        case 2 -> k.remove(item);
        case 3 -> k.set(index, item);
        case 4 -> k.addAll(index, m);
        case 5 -> k.removeAll(m);
        case 6 -> k.retainAll(m);
        case 7 -> k.concat(m.cloneLT());
        case 8 -> k.removeLast();
        case 9 -> k.insert(item);
        default -> k.addAll(m);
      }));
    }
    System.out.println();
  }

  static void others() {
    show("made", () -> describe(ASSyntax.createLiteral(false, "p", ASSyntax.createNumber(-2))));
    show("empty", () -> ASSyntax.createLiteral("p").getTerms() + " " + read("p").getTerms());
    show("signed", () -> read("p(-2)").equals(ASSyntax.createLiteral("p", new NumberTermImpl(-2))));
    show("solved", () -> ((NumberTerm) read("p(-2*3)").getTerm(0)).solve());
    show("unsolved", () -> ((NumberTerm) read("p(X)").getTerm(0)).solve());
    show("cast", () -> ((NumberTerm) read("p(a)").getTerm(0)).solve());
    show("beyond", () -> read("p(a)").getTerm(1));
    show("wild", () -> new Unifier().unifies(read("p(_,_)"), read("p(1,2)")));
    show("apart", () -> read("p(_)").equals(read("p(_)")));
    show("renamed", () -> new Unifier().unifies(read("p(X,X)").makeVarsAnnon(), read("p(1,2)")));
    show("rule", () -> describe(ASSyntax.parseRule("p(X) :- q(X) & not r.")));
    show("plan", () -> ASSyntax.parsePlan("@l[atomic] +!g(X) : b(X) <- act(X); !h; -+c(1)."));
    show("body", () -> ASSyntax.parsePlan("+!g <- act(X); !h.").getBody().getBodyNext());
    show("deed", () -> ASSyntax.parsePlanBody("!h(Y); act").getBodyTerm());
    show("context", () -> ASSyntax.parsePlan("+b : c & d.").getContext());
    show("quoted", () -> read("p({!g(X); act})"));
    show("pair", () -> new Pair<String, Integer>("a", 2) + " " + new Pair<>("a", 2).hashCode());
    show("error", () -> new jason.JasonException("why", new Atom("kind")).getErrorTerms());
    System.out.println();
  }

  static void rounds(int seed, int count) throws Exception {
    random = new Random(seed);
    for (int i = 0; i < count; i++) {
      parse(literal(2));
      change(literal(2), ASSyntax.parseTerm(term(1)));
      compare(term(2), term(2));
      compare("p" + annotations(), pick("p", "X") + annotations());
      compare("p(" + several(1, 2) + ")", "p(" + several(1, 2) + ")");
      lists("[" + several(0, 4) + pick("", "", "", "|T") + "]", "[" + several(0, 3) + "]");
    }
  }

  public static void main(String[] arguments) throws Exception {
    for (String text : FIXED) {
      parse(text);
    }
    others();
    rounds(1, 8);
  }
}
