package doxa.lang;

/**
 * The hash of an object's identity differs from run to run, so a program may not see it. A hash
 * table may: while it asks for a key's hash, a stand-in is given and the table is told so.
 */
@Untraced
public final class Hashing {
  /** Added to a hash that depends on an identity, which puts it outside the range of int. */
  private static final long BY_IDENTITY = 1L << 40;

  private static final int FORBIDDEN = 0;
  private static final int ALLOWED = 1;
  private static final int USED = 2;

  // Both are back at their defaults between calls, so they do not tell states apart.
  private static int standIns;
  private static Object[] hashed;

  private Hashing() {}

  /** What Object.hashCode() and Enum.hashCode() give. */
  public static int identity(Object object) {
    if (standIns == FORBIDDEN) {
      throw Model.unsupported("the identity hash code of a " + object.getClass().getName());
    }
    standIns = USED;
    if (object instanceof Enum) {
      return ((Enum<?>) object).name().hashCode();
    }
    if (hashed != null) {
      hashed = (Object[]) Arrays.resized(hashed, hashed.length + 1);
      hashed[hashed.length - 1] = object;
    }
    return 0;
  }

  /** The key's hash. It fits an int unless it depends on an identity. */
  public static long of(Object key) {
    if (key instanceof String || key instanceof Integer) {
      return key.hashCode();
    }
    if (key == null) {
      return 0;
    }
    if (Model.hashesByIdentity(key)) {
      return key instanceof Enum ? BY_IDENTITY + ((Enum<?>) key).ordinal() : BY_IDENTITY;
    }
    int outer = standIns;
    standIns = ALLOWED;
    try {
      int hash = key.hashCode();
      return standIns == USED ? BY_IDENTITY + hash : hash;
    } finally {
      standIns = outer;
    }
  }

  /**
   * The objects, other than enum constants, on whose identities the key's hash depends, or null.
   */
  public static Object[] identitiesIn(Object key) {
    Object[] outer = hashed;
    hashed = new Object[0];
    try {
      long hash = of(key);
      if (hash == (int) hash) {
        throw Model.unsupported("a key that remembers an identity hash code");
      }
      return hashed.length == 0 ? null : hashed;
    } finally {
      hashed = outer;
    }
  }

  /** As String.valueOf, for a text that is only shown, where any identity hash will do. */
  public static String textToShow(Object value) {
    if (value == null) {
      return "null";
    }
    if (!Model.hashesByIdentity(value)) {
      return value.toString();
    }
    int outer = standIns;
    standIns = ALLOWED;
    try {
      return value.toString();
    } finally {
      standIns = outer;
    }
  }
}
