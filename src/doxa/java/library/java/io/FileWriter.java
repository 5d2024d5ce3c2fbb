package java.io;

import java.util.Objects;

/** No file can be read, so what is written to one changes nothing. It is taken to succeed. */
public class FileWriter extends Writer {
  private boolean isClosed;

  public FileWriter(String path) throws IOException {
    this(path, false);
  }

  public FileWriter(String path, boolean appends) throws IOException {
    Objects.requireNonNull(path);
  }

  public FileWriter(File file) throws IOException {
    this(file, false);
  }

  public FileWriter(File file, boolean appends) throws IOException {
    Objects.requireNonNull(file);
  }

  void take(String text) throws IOException {
    if (isClosed) {
      throw new IOException("Stream closed");
    }
  }

  public void close() throws IOException {
    isClosed = true;
  }
}
