package jason.asSyntax;

import java.util.Objects;

public final class StringTermImpl extends DefaultTerm implements StringTerm {
  private final String value;

  public StringTermImpl() {
    value = null;
  }

  public StringTermImpl(String value) {
    this.value = value;
  }

  public StringTermImpl(StringTermImpl other) {
    value = other.value;
  }

  public static StringTerm parseString(String text) {
    return parse(text) instanceof StringTerm string ? string : null;
  }

  public String getString() {
    return value;
  }

  public int length() {
    return value == null ? 0 : value.length();
  }

  public StringTerm clone() {
    return this;
  }

  public boolean isString() {
    return true;
  }

  public boolean equals(Object other) {
    return other instanceof StringTerm string && Objects.equals(value, string.getString());
  }

  protected int calcHashCode() {
    return Objects.hashCode(value);
  }

  public int compareTo(Term other) {
    return other instanceof VarTerm ? -1 : other instanceof NumberTerm ? 1 : super.compareTo(other);
  }

  public String toString() {
    return "\"" + value + "\"";
  }
}
