package java.nio.file;

import java.io.IOException;

public class NoSuchFileException extends IOException {
  public NoSuchFileException(String file) {
    super(file);
  }
}
