package java.lang;

public class Runtime {
  private Runtime() {}

  public static Runtime getRuntime() {
    return new Runtime();
  }

  public void exit(int status) {
    System.exit(status);
  }

  /** It would run only once the system has ended. */
  public void addShutdownHook(Thread hook) {}

  public void gc() {}
}
