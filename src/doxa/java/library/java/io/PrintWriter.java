package java.io;

import doxa.lang.Model;
import java.util.Locale;
import java.util.Objects;

public class PrintWriter extends Writer {
  /** Null once it is closed. */
  private Writer target;

  public PrintWriter(Writer target) {
    this.target = Objects.requireNonNull(target);
  }

  public PrintWriter(Writer target, boolean flushes) {
    this(target);
  }

  public PrintWriter(File file) throws FileNotFoundException {
    this(new FileWriter(file));
  }

  public PrintWriter(String path) throws FileNotFoundException {
    this(new FileWriter(path));
  }

  public PrintWriter(String path, String encoding) throws FileNotFoundException {
    this(path);
    if (!encoding.equalsIgnoreCase("UTF-8")) {
      throw Model.unsupported("the encoding " + encoding);
    }
  }

  void take(String text) {
    try {
      if (target != null) {
        target.take(text);
      }
    } catch (IOException closed) {
      target = null;
    }
  }

  public PrintWriter append(CharSequence text) {
    print(text);
    return this;
  }

  public PrintWriter append(char character) {
    print(character);
    return this;
  }

  public void close() {
    if (target != null) {
      target.close();
    }
    target = null;
  }

  public void print(Object value) {
    take(String.valueOf(value));
  }

  public void print(char[] value) {
    take(String.valueOf(value));
  }

  public void print(char value) {
    take(String.valueOf(value));
  }

  public void print(long value) {
    take(String.valueOf(value));
  }

  public void print(float value) {
    take(String.valueOf(value));
  }

  public void print(double value) {
    take(String.valueOf(value));
  }

  public void println() {
    take("\n");
  }

  public void println(Object value) {
    take(String.valueOf(value) + "\n");
  }

  public void println(char[] value) {
    take(String.valueOf(value) + "\n");
  }

  public void println(char value) {
    take(String.valueOf(value) + "\n");
  }

  public void println(long value) {
    take(String.valueOf(value) + "\n");
  }

  public void println(float value) {
    take(String.valueOf(value) + "\n");
  }

  public void println(double value) {
    take(String.valueOf(value) + "\n");
  }

  public PrintWriter printf(String format, Object... arguments) {
    take(String.format(format, arguments));
    return this;
  }

  public PrintWriter printf(Locale locale, String format, Object... arguments) {
    take(String.format(locale, format, arguments));
    return this;
  }

  public PrintWriter format(String format, Object... arguments) {
    return printf(format, arguments);
  }
}
