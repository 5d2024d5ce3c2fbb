package java.io;

import doxa.io.Text;

/** A reader that wraps another shares its text. */
public abstract class Reader implements Closeable {
  private final Text text;

  Reader(Text text) {
    this.text = text;
  }

  public final Text text$() {
    return text;
  }

  final Text open() throws IOException {
    if (text.isClosed()) {
      throw new IOException("Stream closed");
    }
    return text;
  }

  public int read() throws IOException {
    return open().next();
  }

  public boolean ready() throws IOException {
    return open().hasMore();
  }

  public void close() throws IOException {
    text.close();
  }
}
