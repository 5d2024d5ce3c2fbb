package java.io;

import java.util.Objects;

/** What is written cannot be read again, so it changes nothing. It is taken to succeed. */
public class FileWriter extends Writer {
  private boolean isClosed;

  public FileWriter(String path) throws IOException {
    this(path, false);
  }

  public FileWriter(String path, boolean appends) throws IOException {
    this(new File(Objects.requireNonNull(path)), appends);
  }

  public FileWriter(File file) throws IOException {
    this(file, false);
  }

  public FileWriter(File file, boolean appends) throws IOException {
    file.name$().noteWritten();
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
