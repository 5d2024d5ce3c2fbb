package java.nio.file;

import doxa.lang.Model;
import java.io.File;

public final class Path {
  private final File file;

  private Path(File file) {
    this.file = file;
  }

  public static Path of(String first, String... more) {
    File file = new File(first);
    for (String part : more) {
      file = new File(file, part);
    }
    return new Path(file);
  }

  public File toFile() {
    return file;
  }

  public boolean equals(Object other) {
    throw Model.unsupported("Path.equals");
  }

  public int hashCode() {
    throw Model.unsupported("Path.hashCode");
  }

  public String toString() {
    return file.toString();
  }
}
