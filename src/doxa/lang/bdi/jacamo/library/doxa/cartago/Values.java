package doxa.cartago;

import cartago.ArtifactId;
import cartago.OpFeedbackParam;
import cartago.Tuple;
import doxa.jason.Codec;
import doxa.lang.Model;
import doxa.terms.Host;
import jaca.ToProlog;
import jason.asSyntax.ASSyntax;
import jason.asSyntax.Atom;
import jason.asSyntax.ListTerm;
import jason.asSyntax.Literal;
import jason.asSyntax.NumberTermImpl;
import jason.asSyntax.StringTerm;
import jason.asSyntax.Term;
import jason.asSyntax.VarTerm;
import jason.asSyntax.parser.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Turns one agent's terms into Java's values and back. The n-th object that has no term of its own
 * is the atom cobj_n, for that agent alone.
 */
public final class Values {
  private static final String PREFIX = "cobj_";

  private final List<Object> objects = new ArrayList<Object>();

  public Object object(Term term) {
    if (term instanceof VarTerm) {
      return new OpFeedbackParam<Object>();
    }
    if (term.isAtom()) {
      return objectOfAtom((Literal) term);
    }
    if (term instanceof NumberTermImpl) {
      return narrowest(((NumberTermImpl) term).solve());
    }
    if (term.isString()) {
      return ((StringTerm) term).getString();
    }
    if (term.isList()) {
      return objects(((ListTerm) term).getAsList());
    }
    if (!term.isGround()) {
      throw Model.unsupported("passing an artifact a structure with a free variable");
    }
    return term.toString();
  }

  public Object[] objects(List<Term> terms) {
    Object[] all = new Object[terms == null ? 0 : terms.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = object(terms.get(i));
    }
    return all;
  }

  private Object objectOfAtom(Literal atom) {
    String name = atom.getFunctor();
    if (name.equals("true") || name.equals("false")) {
      return name.equals("true");
    }
    for (int i = 0; name.startsWith(PREFIX) && i < objects.size(); i++) {
      if (name.equals(PREFIX + i)) {
        return objects.get(i);
      }
    }
    return atom.toString();
  }

  /** In this order, so that 1 fits no Integer and 3e9 no long. */
  private static Object narrowest(double value) {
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

  public Term term(Object value) {
    if (value == null) {
      return ASSyntax.createVar();
    }
    if (value instanceof Term) {
      return ((Term) value).clone();
    }
    if (value instanceof OpFeedbackParam) {
      return term(((OpFeedbackParam<?>) value).get());
    }
    if (value instanceof Float) {
      return ASSyntax.createNumber(Double.parseDouble(value.toString()));
    }
    if (value instanceof Number) {
      return ASSyntax.createNumber(((Number) value).doubleValue());
    }
    if (value instanceof String) {
      return ASSyntax.createString((String) value);
    }
    if (value instanceof Boolean) {
      return (Boolean) value ? Literal.LTrue : Literal.LFalse;
    }
    return compound(value);
  }

  private Term compound(Object value) {
    List<Term> items = new ArrayList<Term>();
    if (Model.arrayLength(value) >= 0) {
      for (int i = 0; i < Model.arrayLength(value); i++) {
        items.add(term(Model.arrayElement(value, i)));
      }
      return ASSyntax.createList(items);
    }
    if (value instanceof Map) {
      for (Map.Entry<?, ?> each : ((Map<?, ?>) value).entrySet()) {
        items.add(ASSyntax.createStructure("map", term(each.getKey()), term(each.getValue())));
      }
      return ASSyntax.createList(items);
    }
    if (value instanceof ToProlog) {
      try {
        return ASSyntax.parseTerm(((ToProlog) value).getAsPrologStr());
      } catch (ParseException noTerm) {
        throw Model.unsupported("a ToProlog whose text is no term");
      }
    }
    if (value instanceof Tuple) {
      Tuple tuple = (Tuple) value;
      return ASSyntax.createStructure(tuple.getLabel(), terms(tuple.getContents()));
    }
    return handle(value);
  }

  Term[] terms(Object[] values) {
    Term[] all = new Term[values.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = term(values[i]);
    }
    return all;
  }

  public Atom handle(Object value) {
    return new Atom(nameOf(value));
  }

  /**
   * An artifact takes over the atom of one that had its name. Operations go by the name anyway, and
   * making and disposing in a loop then leaves finitely many states.
   */
  String nameOf(Object value) {
    int index = 0;
    while (index < objects.size() && !isSame(value, objects.get(index))) {
      index++;
    }
    if (index == objects.size()) {
      objects.add(value);
    } else if (value instanceof ArtifactId && objects.get(index) != value) {
      objects.set(index, value);
    }
    return PREFIX + index;
  }

  private static boolean isSame(Object value, Object known) {
    if (value instanceof ArtifactId && known instanceof ArtifactId) {
      ArtifactId one = (ArtifactId) value;
      ArtifactId other = (ArtifactId) known;
      return one.getName().equals(other.getName())
          && one.getWorkspaceId() == other.getWorkspaceId();
    }
    return value.equals(known);
  }

  private static boolean isPlainName(String name) {
    boolean isPlain = !name.isEmpty() && name.charAt(0) >= 'a';
    for (int i = 0; isPlain && i < name.length(); i++) {
      char each = name.charAt(i);
      isPlain = each >= 'a' && each <= 'z' || each == '_' || each >= '0' && each <= '9';
    }
    return isPlain;
  }

  static int encodedName(String name) {
    return isPlainName(name) ? Host.atom(name) : Codec.encode(nameTerm(name));
  }

  /** The name of an artifact or a workspace is read as a term. */
  static Term nameTerm(String name) {
    try {
      return isPlainName(name) ? new Atom(name) : ASSyntax.parseTerm(name);
    } catch (ParseException noTerm) {
      return new Atom(name.replace('-', '_'));
    }
  }

  /** As Java prints it, but an array without its hash code. */
  public static String text(Object value) {
    return value instanceof Object[] ? "[Ljava.lang.Object;" : String.valueOf(value);
  }

  static String typesOf(Object[] values) {
    String text = "";
    for (Object each : values) {
      text += text.isEmpty() ? "" : ", ";
      text += each == null ? "null" : each.getClass().getSimpleName();
    }
    return "(" + text + ")";
  }
}
