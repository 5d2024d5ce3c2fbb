package doxa.window;

/** Values that stop a run only if they can decide something. Each says in a literal what it is. */
@Inert
public final class Lacking {
  private Lacking() {}

  public static native int number(String what);

  public static native String text(String what);
}
