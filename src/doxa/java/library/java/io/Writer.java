package java.io;

import java.util.Objects;

public abstract class Writer implements Closeable {
  protected Writer() {}

  abstract void take(String text) throws IOException;

  public void write(String text) throws IOException {
    take(Objects.requireNonNull(text));
  }

  public void write(int character) throws IOException {
    take(String.valueOf((char) character));
  }

  public Writer append(CharSequence text) throws IOException {
    take(String.valueOf(text));
    return this;
  }

  public Writer append(char character) throws IOException {
    write(character);
    return this;
  }

  public void flush() throws IOException {
    take("");
  }

  public abstract void close() throws IOException;
}
