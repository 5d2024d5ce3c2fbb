package java.util.logging;

import doxa.lang.Model;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * It writes nothing. Its level is that of Java's default configuration, which cannot be changed.
 */
public class Logger {
  private static final int INFO = 800;

  private final String name;
  /** Whether setLevel has been called, which in Java also reaches other loggers. */
  private static boolean isConfigured;

  private Logger(String name) {
    this.name = name;
  }

  public static Logger getLogger(String name) {
    return new Logger(Objects.requireNonNull(name));
  }

  public static Logger getGlobal() {
    return new Logger("global");
  }

  public static Logger getAnonymousLogger() {
    return new Logger(null);
  }

  public String getName() {
    return name;
  }

  public void setLevel(Level level) {
    isConfigured = true;
  }

  public boolean isLoggable(Level level) {
    return shows(level.intValue());
  }

  private static boolean shows(int level) {
    if (isConfigured) {
      throw Model.unsupported("asking what is logged after Logger.setLevel");
    }
    return level >= INFO;
  }

  private static void evaluate(int level, Supplier<String> message) {
    if (shows(level)) {
      message.get();
    }
  }

  public void log(Level level, String message) {
    level.intValue();
  }

  public void log(Level level, String message, Object parameter) {
    level.intValue();
  }

  public void log(Level level, String message, Object[] parameters) {
    level.intValue();
  }

  public void log(Level level, String message, Throwable thrown) {
    level.intValue();
  }

  public void log(Level level, Supplier<String> message) {
    evaluate(level.intValue(), message);
  }

  public void severe(String message) {}

  public void severe(Supplier<String> message) {
    evaluate(1000, message);
  }

  public void warning(String message) {}

  public void warning(Supplier<String> message) {
    evaluate(900, message);
  }

  public void info(String message) {}

  public void info(Supplier<String> message) {
    evaluate(INFO, message);
  }

  public void config(String message) {}

  public void config(Supplier<String> message) {
    evaluate(700, message);
  }

  public void fine(String message) {}

  public void fine(Supplier<String> message) {
    evaluate(500, message);
  }

  public void finer(String message) {}

  public void finer(Supplier<String> message) {
    evaluate(400, message);
  }

  public void finest(String message) {}

  public void finest(Supplier<String> message) {
    evaluate(300, message);
  }
}
