package java.util.logging;

import doxa.lang.Model;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;

/** What Java's default configuration would write to the console is told in stories. */
public class Logger {
  public static final String GLOBAL_LOGGER_NAME = "global";

  private static final int INFO = 800;

  /** By name, those that have been set. */
  private static Map<String, Level> levels;

  private final String name;
  private Level anonymousLevel;

  private Logger(String name) {
    this.name = name;
  }

  public static Logger getLogger(String name) {
    return new Logger(Objects.requireNonNull(name));
  }

  public static Logger getGlobal() {
    return new Logger(GLOBAL_LOGGER_NAME);
  }

  public static Logger getAnonymousLogger() {
    return new Logger(null);
  }

  public String getName() {
    return name;
  }

  public void setLevel(Level level) {
    if (name == null) {
      anonymousLevel = level;
      return;
    }
    if (levels == null) {
      levels = new TreeMap<String, Level>();
    }
    levels.put(name, level);
  }

  public Level getLevel() {
    Level level = levels == null || name == null ? anonymousLevel : levels.get(name);
    return level == null && "".equals(name) ? Level.INFO : level;
  }

  public void setUseParentHandlers(boolean usesThem) {}

  public boolean isLoggable(Level level) {
    return shows(level.intValue());
  }

  /** A logger with no level has that of the name before its last dot. */
  private boolean shows(int level) {
    Level least = anonymousLevel;
    for (String own = name == null ? "" : name; least == null && levels != null && own != null;
        own = own.isEmpty() ? null : own.substring(0, Math.max(own.lastIndexOf('.'), 0))) {
      least = levels.get(own);
    }
    return least == null ? level >= INFO
        : level >= least.intValue() && least.intValue() != Integer.MAX_VALUE;
  }

  private void tell(int level, String message) {
    if (Model.isRecorded() && level >= INFO && shows(level)) {
      Model.note("logs: " + message);
    }
  }

  private void evaluate(int level, Supplier<String> message) {
    if (shows(level)) {
      tell(level, message.get());
    }
  }

  public void log(Level level, String message) {
    tell(level.intValue(), message);
  }

  public void log(Level level, String message, Object parameter) {
    log(level, message);
  }

  public void log(Level level, String message, Object[] parameters) {
    log(level, message);
  }

  public void log(Level level, String message, Throwable thrown) {
    log(level,
        Model.isRecorded() && thrown != null ? message + " (" + thrown.summary$() + ")" : message);
  }

  public void log(Level level, Supplier<String> message) {
    evaluate(level.intValue(), message);
  }

  public void log(Level level, Throwable thrown, Supplier<String> message) {
    log(level, message);
  }

  public void entering(String owner, String method) {}

  public void exiting(String owner, String method) {}

  public void throwing(String owner, String method, Throwable thrown) {}

  public void severe(String message) {
    tell(1000, message);
  }

  public void severe(Supplier<String> message) {
    evaluate(1000, message);
  }

  public void warning(String message) {
    tell(900, message);
  }

  public void warning(Supplier<String> message) {
    evaluate(900, message);
  }

  public void info(String message) {
    tell(INFO, message);
  }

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
