package java.util;

public final class StringJoiner {
  private final String separator;
  private final String prefix;
  private final String suffix;
  private String ifEmpty;
  /** Null until something is added. */
  private StringBuilder joined;

  public StringJoiner(CharSequence separator) {
    this(separator, "", "");
  }

  public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
    this.prefix = Objects.requireNonNull(prefix, "The prefix must not be null").toString();
    this.separator = Objects.requireNonNull(separator, "The delimiter must not be null").toString();
    this.suffix = Objects.requireNonNull(suffix, "The suffix must not be null").toString();
  }

  public StringJoiner setEmptyValue(CharSequence text) {
    ifEmpty = Objects.requireNonNull(text, "The empty value must not be null").toString();
    return this;
  }

  public StringJoiner add(CharSequence part) {
    String text = String.valueOf(part);
    joined = (joined == null ? new StringBuilder() : joined.append(separator)).append(text);
    return this;
  }

  public int length() {
    return toString().length();
  }

  public String toString() {
    if (joined == null && ifEmpty != null) {
      return ifEmpty;
    }
    if (joined == null && prefix.isEmpty() && suffix.isEmpty()) {
      return "";
    }
    return prefix + (joined == null ? "" : joined.toString()) + suffix;
  }
}
