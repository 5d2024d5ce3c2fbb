package java.util;

import doxa.util.ConcurrentTable;
import doxa.util.UnmodifiableSet;

public class Properties extends Hashtable<Object, Object> {
  protected Properties defaults;

  public Properties() {
    this(null);
  }

  public Properties(Properties defaults) {
    super(new ConcurrentTable<Object, Object>(8, 0.75f, 1), true);
    this.defaults = defaults;
  }

  public Object setProperty(String key, String value) {
    return put(key, value);
  }

  public String getProperty(String key) {
    Object value = super.get(key);
    return value instanceof String ? (String) value
        : defaults == null         ? null
                                   : defaults.getProperty(key);
  }

  public String getProperty(String key, String otherwise) {
    String value = getProperty(key);
    return value == null ? otherwise : value;
  }

  public Enumeration<?> propertyNames() {
    Hashtable<String, Object> all = new Hashtable<String, Object>();
    gather(all, false);
    return all.keys();
  }

  public Set<String> stringPropertyNames() {
    Map<String, Object> all = new HashMap<String, Object>();
    gather(all, true);
    return new UnmodifiableSet<String>(all.keySet());
  }

  private void gather(Map<String, Object> all, boolean onlyStrings) {
    if (defaults != null) {
      defaults.gather(all, onlyStrings);
    }
    for (Map.Entry<Object, Object> entry : entrySet()) {
      if (!onlyStrings || entry.getKey() instanceof String && entry.getValue() instanceof String) {
        all.put((String) entry.getKey(), entry.getValue());
      }
    }
  }

  /** Unlike other maps, it makes a new view each time. */
  public Collection<Object> values() {
    return makeValuesView();
  }
}
