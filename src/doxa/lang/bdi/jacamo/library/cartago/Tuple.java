package cartago;

public class Tuple {
  public static final Object ANY = null;
  public static final Object UNKNOWN = null;

  private final String label;
  private final Object[] contents;

  public Tuple(String label, Object... contents) {
    this.label = label;
    this.contents = contents;
  }

  public String getLabel() {
    return label;
  }

  public int getNArgs() {
    return contents.length;
  }

  public Object[] getContents() {
    return contents;
  }

  public Object getContent(int index) {
    return contents[index];
  }

  public int intContent(int index) {
    return ((Number) contents[index]).intValue();
  }

  public double doubleContent(int index) {
    return ((Number) contents[index]).doubleValue();
  }

  public boolean booleanContent(int index) {
    return (Boolean) contents[index];
  }

  public String stringContent(int index) {
    return (String) contents[index];
  }

  @Override
  public String toString() {
    String text = label;
    for (int i = 0; i < contents.length; i++) {
      String own = String.valueOf(contents[i]);
      text += i == 0 ? "(" + own : own.isEmpty() ? ",\"\"" : "," + own;
    }
    return contents.length == 0 ? text : text + ")";
  }
}
