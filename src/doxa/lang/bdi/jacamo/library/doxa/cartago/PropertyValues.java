package doxa.cartago;

import cartago.Tuple;
import java.util.List;

/** What an observable property and a copy of one have in common. */
public class PropertyValues {
  protected final String name;
  protected Object[] values;
  protected List<Object> annotations;

  protected PropertyValues(String name, Object[] values) {
    this.name = name;
    this.values = values;
  }

  public String getName() {
    return name;
  }

  public Object[] getValues() {
    return values;
  }

  public Object getValue(int index) {
    return values[index];
  }

  public Object getValue() {
    return values[0];
  }

  public List<Object> getAnnots() {
    return annotations;
  }

  public int intValue(int index) {
    return ((Number) values[index]).intValue();
  }

  public int intValue() {
    return intValue(0);
  }

  public long longValue(int index) {
    return ((Number) values[index]).longValue();
  }

  public long longValue() {
    return longValue(0);
  }

  public float floatValue(int index) {
    return ((Number) values[index]).floatValue();
  }

  public float floatValue() {
    return floatValue(0);
  }

  public double doubleValue(int index) {
    return ((Number) values[index]).doubleValue();
  }

  public double doubleValue() {
    return doubleValue(0);
  }

  public boolean booleanValue(int index) {
    return (Boolean) values[index];
  }

  public boolean booleanValue() {
    return booleanValue(0);
  }

  public char charValue(int index) {
    return (Character) values[index];
  }

  public char charValue() {
    return charValue(0);
  }

  public String stringValue(int index) {
    return values[index].toString();
  }

  public String stringValue() {
    return stringValue(0);
  }

  /** A null fits anything, on either side. */
  public boolean match(String wanted, Object... template) {
    boolean fits = name.equals(wanted) && values.length == template.length;
    for (int i = 0; fits && i < values.length; i++) {
      fits = values[i] == null || template[i] == null || values[i].equals(template[i]);
    }
    return fits;
  }

  @Override
  public String toString() {
    return new Tuple(name, values).toString();
  }
}
