package ajpf.util;

import java.util.logging.Level;

/** Logs nothing, and says that no level is on. */
public final class AJPFLogger {
  public static final int SEVERE = 1;
  public static final int WARNING = 2;
  public static final int INFO = 3;
  public static final int FINE = 4;
  public static final int FINER = 5;
  public static final int FINEST = 6;

  public static void severe(String logger, String text) {}

  public static void warning(String logger, String text) {}

  public static void info(String logger, String text) {}

  public static void fine(String logger, String text) {}

  public static void finer(String logger, String text) {}

  public static void finest(String logger, String text) {}

  public static void setLevel(String logger, Level level) {}

  public static boolean ltInfo(String logger) {
    return false;
  }

  public static boolean ltFine(String logger) {
    return false;
  }

  public static boolean ltFiner(String logger) {
    return false;
  }

  public static boolean ltFinest(String logger) {
    return false;
  }
}
