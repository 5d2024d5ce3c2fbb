package java.io;

import doxa.lang.Model;
import java.util.Objects;

public class BufferedWriter extends Writer {
  private final Writer file;

  public BufferedWriter(Writer file) {
    if (!(Objects.requireNonNull(file) instanceof FileWriter)) {
      throw Model.unsupported("a BufferedWriter that does not write to a file");
    }
    this.file = file;
  }

  void take(String text) throws IOException {
    file.take(text);
  }

  public void newLine() throws IOException {
    take("\n");
  }

  public void close() throws IOException {
    file.close();
  }
}
