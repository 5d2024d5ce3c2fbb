package java.util;

import doxa.lang.Model;

public class StringTokenizer implements Enumeration<Object> {
  private final String text;
  private final boolean givesDelimiters;
  private final String delimiters;
  private int at;

  public StringTokenizer(String text) {
    this(text, " \t\n\r\f");
  }

  public StringTokenizer(String text, String delimiters) {
    this(text, delimiters, false);
  }

  public StringTokenizer(String text, String delimiters, boolean givesDelimiters) {
    this.text = text.toString();
    this.delimiters = delimiters;
    this.givesDelimiters = givesDelimiters;
  }

  public boolean hasMoreTokens() {
    return startFrom(at) < text.length();
  }

  public String nextToken() {
    int start = startFrom(at);
    at = start;
    if (start == text.length()) {
      throw new NoSuchElementException();
    }
    at = endFrom(start);
    return text.substring(start, at);
  }

  public boolean hasMoreElements() {
    return hasMoreTokens();
  }

  public Object nextElement() {
    return nextToken();
  }

  public int countTokens() {
    int count = 0;
    for (int i = startFrom(at); i < text.length(); i = startFrom(endFrom(i))) {
      count++;
    }
    return count;
  }

  private int startFrom(int from) {
    int i = from;
    while (!givesDelimiters && i < text.length() && isDelimiter(i)) {
      i++;
    }
    return i;
  }

  private int endFrom(int start) {
    int i = start;
    while (i < text.length() && !isDelimiter(i)) {
      i++;
    }
    return Math.max(i, start + 1);
  }

  private boolean isDelimiter(int index) {
    char c = text.charAt(index);
    boolean isThere = delimiters.indexOf(c) >= 0;
    if (isThere && (c & 0xf800) == 0xd800) {
      throw Model.unsupported("a delimiter that is not one char");
    }
    return isThere;
  }
}
