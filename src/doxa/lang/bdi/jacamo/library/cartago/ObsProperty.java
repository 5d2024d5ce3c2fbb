package cartago;

import doxa.cartago.PropertyTable;
import doxa.cartago.PropertyValues;
import java.util.ArrayList;
import java.util.List;

public class ObsProperty extends PropertyValues {
  private final PropertyTable table;

  /** The values at the last commit, if they have been updated since. */
  private Object[] committed;

  ObsProperty(PropertyTable table, String name, Object[] values) {
    super(name, values);
    this.table = table;
  }

  public void addAnnot(Object annotation) {
    if (annotations == null) {
      annotations = new ArrayList<Object>();
    }
    annotations.add(annotation);
  }

  public boolean hasAnnots() {
    return annotations != null && !annotations.isEmpty();
  }

  public List<Object> cloneAnnots() {
    return annotations == null ? null : new ArrayList<Object>(annotations);
  }

  public void updateValue(Object value) {
    updateValue(0, value);
  }

  public void updateValue(int index, Object value) {
    touch();
    values[index] = value;
  }

  public void updateValues(Object... all) {
    touch();
    values = all;
  }

  private void touch() {
    if (committed == null) {
      committed = values.clone();
      table.noteUpdate(this);
    }
  }

  public void commitChanges() {
    committed = null;
  }

  public void rollbackChanges() {
    values = committed;
    committed = null;
  }

  public ArtifactObsProperty getUserCopy() {
    return new ArtifactObsProperty(this);
  }
}
