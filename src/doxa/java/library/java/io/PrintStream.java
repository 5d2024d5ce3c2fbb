package java.io;

import doxa.lang.Formatting;
import doxa.lang.Hashing;
import doxa.lang.Model;
import java.util.Locale;

/** System.out, which a story shows, or System.err, which it does not. */
public abstract class PrintStream {
  private final boolean isShown;

  protected PrintStream(boolean isShown) {
    this.isShown = isShown;
  }

  public void flush() {}

  public void print(String text) {
    if (isShown && Model.isRecorded()) {
      Model.print(text == null ? "null" : text);
    }
  }

  public void print(Object value) {
    print(Hashing.textToShow(value));
  }

  public void print(char[] value) {
    print(String.valueOf(value));
  }

  public void print(boolean value) {
    if (Model.isRecorded()) {
      print(String.valueOf(value));
    }
  }

  public void print(char value) {
    if (Model.isRecorded()) {
      print(String.valueOf(value));
    }
  }

  public void print(int value) {
    if (Model.isRecorded()) {
      print(String.valueOf(value));
    }
  }

  public void print(long value) {
    if (Model.isRecorded()) {
      print(String.valueOf(value));
    }
  }

  public void print(float value) {
    print(String.valueOf(value));
  }

  public void print(double value) {
    print(String.valueOf(value));
  }

  public void println() {
    print("\n");
  }

  public void println(String value) {
    print(value);
    println();
  }

  public void println(Object value) {
    print(value);
    println();
  }

  public void println(char[] value) {
    print(value);
    println();
  }

  public void println(boolean value) {
    print(value);
    println();
  }

  public void println(char value) {
    print(value);
    println();
  }

  public void println(int value) {
    print(value);
    println();
  }

  public void println(long value) {
    print(value);
    println();
  }

  public void println(float value) {
    print(value);
    println();
  }

  public void println(double value) {
    print(value);
    println();
  }

  public PrintStream printf(String format, Object... arguments) {
    return format(format, arguments);
  }

  public PrintStream printf(Locale locale, String format, Object... arguments) {
    return format(locale, format, arguments);
  }

  public PrintStream format(Locale locale, String format, Object... arguments) {
    Locale.requireEnglish(locale);
    return format(format, arguments);
  }

  public PrintStream format(String format, Object... arguments) {
    new Formatting(format, arguments).printTo(this);
    return this;
  }
}
