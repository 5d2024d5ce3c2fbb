package ail.syntax;

public final class StringTermImpl extends DefaultTerm implements StringTerm {
  private final String text;

  public StringTermImpl(String value) {
    text = value;
  }

  public StringTermImpl(StringTermImpl original) {
    text = original.text;
  }

  @Override
  public String getString() {
    return text;
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public boolean isString() {
    return true;
  }

  @Override
  public StringTerm clone() {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StringTerm && text.equals(((StringTerm) other).getString());
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return '"' + text + '"';
  }
}
