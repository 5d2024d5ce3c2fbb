package java.io;

public class StringWriter extends Writer {
  private String written = "";

  public StringWriter() {}

  void take(String text) {
    written += text;
  }

  public void write(String text) {
    take(text);
  }

  public void close() {}

  public String toString() {
    return written;
  }
}
