package doxa.lang;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Those of a JVM that is started with no -D. What depends on the machine can only be shown. */
public final class SystemProperties {
  private static final String OF_THE_JVM =
      "(java|jdk|sun|os|user|file|line|path|native|stdout|stderr)[.].*";

  private static Map<String, String> given;

  private SystemProperties() {}

  public static String get(String key) {
    if (Objects.requireNonNull(key, "key can't be null").isEmpty()) {
      throw new IllegalArgumentException("key can't be empty");
    }
    if (given != null && given.containsKey(key)) {
      return given.get(key);
    }
    return switch (key) {
      case "line.separator" -> "\n";
      case "file.separator" -> "/";
      case "path.separator" -> ":";
      case "user.dir", "user.home", "user.name", "os.name", "java.version", "java.io.tmpdir" ->
          Model.opaque("<" + key + ">");
      default -> {
        if (key.matches(OF_THE_JVM)) {
          throw Model.unsupported("the system property " + key);
        }
        yield null;
      }
    };
  }

  public static String set(String key, String value) {
    boolean isKnown = given != null && given.containsKey(key) || !key.matches(OF_THE_JVM);
    String old = isKnown ? get(key) : Model.opaque("<" + key + ">");
    if (given == null) {
      given = new TreeMap<String, String>();
    }
    given.put(key, value);
    return old;
  }
}
