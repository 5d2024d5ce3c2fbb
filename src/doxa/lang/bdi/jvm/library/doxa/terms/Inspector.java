package doxa.terms;

import doxa.lang.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the environment's fields, for properties and stories. It runs on a copy of the heap, and
 * calls no toString() of a user's. A path is a tuple of fields' names and indices.
 */
public final class Inspector {
  /** What differs between the models of APIs. */
  public interface Subject {
    Object root();

    boolean isTerm(Object object);

    int termOf(Object object);
  }

  private static final int MAX_DEPTH = 8;

  private final Subject subject;

  /** The objects on the way to the value, at which a cycle ends. */
  private final List<Object> trail = new ArrayList<Object>();

  private Object value;
  private boolean exists = true;

  private Inspector(Subject subject, int path) {
    this.subject = subject;
    value = subject.root();
    exists = value != null;
    for (int i = 0; i < Host.arity(path) && value != null && exists; i++) {
      trail.add(value);
      int step = Host.argument(path, i);
      value = Host.kind(step) == Host.NUMBER ? element((int) Host.value(step)) : field(step);
    }
  }

  private Object field(int name) {
    int index = Arrays.asList(Model.fieldNames(value)).indexOf(Host.text(name));
    exists = index >= 0;
    return exists ? Model.field(value, index) : null;
  }

  private Object element(int index) {
    exists = value instanceof List || Model.arrayLength(value) >= 0;
    Object[] elements = exists ? elementsOf(value) : new Object[0];
    return index < elements.length ? elements[index] : null;
  }

  /** Host.none() if there is no such field. What lies behind a null or past an end is null. */
  public static int valueAt(Subject subject, int path) {
    Inspector found = new Inspector(subject, path);
    return found.exists ? found.termOf(found.value) : Host.none();
  }

  /**
   * The names of the value's fields, if it is an object of a user's class that is not on its own
   * trail. Otherwise an empty tuple, or Host.none() for a part of the library that holds no data.
   */
  public static int fieldsAt(Subject subject, int path) {
    Inspector found = new Inspector(subject, path);
    if (found.isData(found.value)) {
      return Host.tupleOf();
    }
    return found.opens(found.value) ? atomsOf(Model.fieldNames(found.value)) : Host.none();
  }

  /** The constants of the value's enum, if it has one. */
  public static int constantsAt(Subject subject, int path) {
    Object value = new Inspector(subject, path).value;
    Object[] constants =
        value instanceof Enum ? ((Enum<?>) value).getDeclaringClass().getEnumConstants() : null;
    String[] names = new String[constants == null ? 0 : constants.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = ((Enum<?>) constants[i]).name();
    }
    return atomsOf(names);
  }

  public static String textOf(Object value) {
    if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    }
    boolean isPlain = value == null || isScalar(value);
    return isPlain ? String.valueOf(value) : "a " + value.getClass().getSimpleName();
  }

  private static int atomsOf(String[] names) {
    int[] atoms = new int[names.length];
    for (int i = 0; i < names.length; i++) {
      atoms[i] = Host.atom(names[i]);
    }
    return Host.tuple(atoms);
  }

  private static boolean isScalar(Object value) {
    return value instanceof Number
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof CharSequence;
  }

  private boolean isData(Object value) {
    return value == null
        || isScalar(value)
        || value instanceof Enum
        || subject.isTerm(value)
        || value instanceof Collection
        || value instanceof Map
        || Model.arrayLength(value) >= 0;
  }

  private boolean opens(Object object) {
    return Model.isUsers(object) && !isOnTrail(object);
  }

  private boolean isOnTrail(Object object) {
    boolean found = trail.size() >= MAX_DEPTH;
    for (int i = 0; i < trail.size(); i++) {
      found |= trail.get(i) == object;
    }
    return found;
  }

  private static Object[] elementsOf(Object holder) {
    if (holder instanceof Collection) {
      return ((Collection<?>) holder).toArray();
    }
    if (holder instanceof Map) {
      return ((Map<?, ?>) holder).entrySet().toArray();
    }
    if (holder instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) holder;
      return new Object[] {entry.getKey(), entry.getValue()};
    }
    boolean isArray = Model.arrayLength(holder) >= 0;
    Object[] parts =
        new Object[isArray ? Model.arrayLength(holder) : Model.fieldNames(holder).length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = isArray ? Model.arrayElement(holder, i) : Model.field(holder, i);
    }
    return parts;
  }

  private int termOf(Object object) {
    if (object instanceof Number) {
      double number = ((Number) object).doubleValue();
      if (object instanceof Long && (long) number != (Long) object) {
        throw Model.unsupported("reading a long that is too large for a number of a property");
      }
      return Host.number(object instanceof Float ? Double.parseDouble(object.toString()) : number);
    }
    if (object == null || object instanceof Boolean || object instanceof Enum) {
      return Host.atom(textOf(object));
    }
    if (isScalar(object)) {
      return Host.string(object.toString());
    }
    if (subject.isTerm(object)) {
      return subject.termOf(object);
    }
    boolean isEntry = object instanceof Map.Entry;
    String name = isEntry ? "entry" : object.getClass().getSimpleName();
    if (isOnTrail(object) || !isEntry && !isData(object) && !Model.isUsers(object)) {
      return Host.atom(name);
    }
    trail.add(object);
    Object[] parts = elementsOf(object);
    int[] terms = new int[parts.length];
    for (int i = 0; i < parts.length; i++) {
      terms[i] = termOf(parts[i]);
    }
    trail.remove(trail.size() - 1);
    if (object instanceof Set || object instanceof Map) {
      return Host.sortedList(terms);
    }
    return isData(object) ? Host.list(terms, Host.nil()) : Host.structure(name, terms);
  }
}
