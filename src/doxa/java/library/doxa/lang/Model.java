package doxa.lang;

/** What the model of an API can ask of the interpreter. Users' code cannot see this package. */
public final class Model {
  private Model() {}

  /** Any number below {@code count}, with no probabilities. */
  public static native int choose(int count);

  /** Each number below {@code count} with the same probability. */
  public static native int uniform(int count);

  /** An index, with its share of the weights. One that weighs nothing is never taken. */
  public static native int weighted(double[] weights);

  /** As Random.nextDouble(). Its bits are chosen only as far as the program looks at them. */
  public static native double uniformDouble();

  /**
   * Null for an ordinary number. For one that comes from {@link #uniformDouble}, a string that can
   * be joined with + and printed; to look into it is unsupported.
   */
  public static native String randomText(double value);

  /** Ends the run as unsupported. It is declared to give an error so that one can throw it. */
  public static native Error unsupported(String what);

  /** Whether a story is being told. Nothing that outlives the call may depend on it. */
  public static native boolean isRecorded();

  public static native void print(String text);

  public static native void note(String text);

  /**
   * A warning that is part of how the call ends, recorded or not. Its place is where {@code at} was
   * made, or else the innermost one in a user's file.
   */
  public static native void warn(int kind, String text, Throwable at);

  /** This text, in a string that can be joined with + and printed but not looked into. */
  public static native String opaque(String text);

  public static native boolean isOpaque(String text);

  /** Whether the object's class is an array or was written by a user. */
  public static native boolean isUsers(Object object);

  /** The fields that users' classes declare for this object, static ones and inherited ones too. */
  public static native String[] fieldNames(Object object);

  /** The field at this index of {@link #fieldNames}, boxed. */
  public static native Object field(Object object, int index);

  /** -1 if it is no array. */
  public static native int arrayLength(Object object);

  /** Boxed. */
  public static native Object arrayElement(Object array, int index);

  /** Whether hashCode() would give the object's identity, which differs from run to run. */
  public static native boolean hashesByIdentity(Object object);
}
