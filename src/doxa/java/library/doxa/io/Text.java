package doxa.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A text that is being read. */
public final class Text {
  private final String all;
  private int position;
  private boolean isClosed;

  public Text(String all) {
    this.all = Objects.requireNonNull(all);
  }

  public void close() {
    isClosed = true;
  }

  public boolean isClosed() {
    return isClosed;
  }

  public boolean hasMore() {
    return position < all.length();
  }

  public int next() {
    return hasMore() ? all.charAt(position++) : -1;
  }

  /** Null at the end. */
  public String line() {
    if (!hasMore()) {
      return null;
    }
    int start = position;
    int end = start;
    while (end < all.length() && all.charAt(end) != '\n' && all.charAt(end) != '\r') {
      end++;
    }
    position = Math.min(all.length(), end + (all.startsWith("\r\n", end) ? 2 : 1));
    return all.substring(start, end);
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    while (hasMore()) {
      lines.add(line());
    }
    return lines;
  }

  /** The next word between white space, which is not passed; null if there is none. */
  public String peek() {
    int start = position;
    while (start < all.length() && Character.isWhitespace(all.charAt(start))) {
      start++;
    }
    int end = start;
    while (end < all.length() && !Character.isWhitespace(all.charAt(end))) {
      end++;
    }
    return start == end ? null : all.substring(start, end);
  }

  public void skipBlanks() {
    while (hasMore() && Character.isWhitespace(all.charAt(position))) {
      position++;
    }
  }

  public void skip(int count) {
    position += count;
  }
}
