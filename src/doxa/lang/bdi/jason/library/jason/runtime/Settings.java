package jason.runtime;

import java.util.HashMap;
import java.util.Map;

public class Settings {
  private final Map<String, Object> parameters = new HashMap<String, Object>();

  public void addOption(String key, Object value) {
    parameters.put(key, value);
  }

  public Map<String, Object> getUserParameters() {
    return parameters;
  }

  public String getUserParameter(String key) {
    String value = (String) parameters.get(key);
    boolean isQuoted = value != null && value.startsWith("\"") && value.endsWith("\"");
    return isQuoted ? value.substring(1, value.length() - 1) : value;
  }

  public Object removeUserParameter(String key) {
    return parameters.remove(key);
  }

  public int verbose() {
    String level = getUserParameter("verbose");
    return level == null ? -1 : Integer.parseInt(level);
  }
}
