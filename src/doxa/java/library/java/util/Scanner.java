package java.util;

import doxa.io.Disk;
import doxa.io.Text;
import doxa.lang.Model;
import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.Reader;

/** Its words lie between white space. */
public final class Scanner implements Iterator<String>, Closeable {
  private final Text text;

  public Scanner(String source) {
    text = new Text(source);
  }

  public Scanner(File file) throws FileNotFoundException {
    text = new Text(Disk.read(file.name$()));
  }

  public Scanner(Reader source) {
    text = source.text$();
  }

  private Text open() {
    if (text.isClosed()) {
      throw new IllegalStateException("Scanner closed");
    }
    return text;
  }

  public boolean hasNextLine() {
    return open().hasMore();
  }

  public String nextLine() {
    if (!hasNextLine()) {
      throw new NoSuchElementException("No line found");
    }
    return text.line();
  }

  public boolean hasNext() {
    return open().peek() != null;
  }

  public String next() {
    return take(true);
  }

  /** The blanks before a word are passed even if it does not fit. */
  private String take(boolean fits) {
    open().skipBlanks();
    String word = text.peek();
    if (word == null) {
      throw new NoSuchElementException();
    }
    if (!fits) {
      throw new InputMismatchException();
    }
    text.skip(word.length());
    return word;
  }

  /** Whether the next word has this form. */
  private boolean isNumber(String form) {
    String word = open().peek();
    if (word != null && word.matches("[-+]?([0-9]+,[0-9].*|NaN|Infinity|0[xX].*[pP].*)")) {
      throw Model.unsupported("scanning '" + word + "' as a number");
    }
    return word != null && word.matches(form);
  }

  public boolean hasNextInt() {
    if (!isNumber("[-+]?0*[0-9]{1,10}")) {
      return false;
    }
    long value = Long.parseLong(text.peek());
    return value == (int) value;
  }

  public int nextInt() {
    return Integer.parseInt(take(hasNextInt()));
  }

  public boolean hasNextDouble() {
    return isNumber("[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?");
  }

  public double nextDouble() {
    return Double.parseDouble(take(hasNextDouble()));
  }

  public void close() {
    text.close();
  }
}
