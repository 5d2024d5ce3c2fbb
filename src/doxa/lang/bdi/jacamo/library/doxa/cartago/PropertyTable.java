package doxa.cartago;

import cartago.ObsProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The observable properties of an artifact, and what has become of them since the last commit. */
public final class PropertyTable {
  /** An agent that focuses gets the properties in the order of this table. */
  private Map<String, List<ObsProperty>> byName;

  private Changes pending;

  static final class Changes {
    final List<ObsProperty> updated = new ArrayList<ObsProperty>();
    final List<ObsProperty> added = new ArrayList<ObsProperty>();
    final List<ObsProperty> removed = new ArrayList<ObsProperty>();
  }

  private Changes changes() {
    if (pending == null) {
      pending = new Changes();
    }
    return pending;
  }

  public void add(ObsProperty property) {
    if (byName == null) {
      byName = new ConcurrentHashMap<String, List<ObsProperty>>();
    }
    if (!byName.containsKey(property.getName())) {
      byName.put(property.getName(), new ArrayList<ObsProperty>());
    }
    byName.get(property.getName()).add(property);
    changes().added.add(property);
  }

  public void noteUpdate(ObsProperty property) {
    changes().updated.add(property);
  }

  /**
   * The oldest that fits, or null. An empty template throws, as in CArtAgO, if the last of that
   * name was removed by a template.
   */
  public ObsProperty find(String name, Object... template) {
    List<ObsProperty> namesakes = byName == null ? null : byName.get(name);
    if (namesakes != null && template.length == 0) {
      return namesakes.get(0);
    }
    for (int i = 0; namesakes != null && i < namesakes.size(); i++) {
      if (namesakes.get(i).match(name, template)) {
        return namesakes.get(i);
      }
    }
    return null;
  }

  /** A null template stands for the name alone. An empty one loses the other namesakes unseen. */
  public void remove(String name, Object[] template) {
    ObsProperty gone = template == null ? find(name) : find(name, template);
    if (gone == null) {
      throw new IllegalArgumentException("invalid observable property: " + name);
    }
    List<ObsProperty> namesakes = byName.get(name);
    namesakes.remove(gone);
    if (template == null ? namesakes.isEmpty() : template.length == 0) {
      byName.remove(name);
    }
    changes().removed.add(gone);
  }

  List<ObsProperty> all() {
    List<ObsProperty> all = new ArrayList<ObsProperty>();
    if (byName != null) {
      for (List<ObsProperty> namesakes : byName.values()) {
        all.addAll(namesakes);
      }
    }
    return all;
  }

  boolean hasChanges() {
    return pending != null;
  }

  Changes commit() {
    Changes taken = changes();
    pending = null;
    for (ObsProperty each : taken.updated) {
      each.commitChanges();
    }
    return taken;
  }

  /** What has been removed does not come back, and its observers are never told. */
  public void rollBack() {
    Changes undone = changes();
    pending = null;
    for (ObsProperty each : undone.updated) {
      each.rollbackChanges();
    }
    for (ObsProperty each : undone.added) {
      if (byName.containsKey(each.getName())) {
        byName.get(each.getName()).remove(each);
      }
    }
  }
}
