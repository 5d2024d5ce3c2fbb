package doxa.io;

import doxa.lang.Model;
import java.io.FileNotFoundException;

/** The files of the project, as they are before it runs. */
public final class Disk {
  private Disk() {}

  private static native String contentsOf(String path);

  /** Null if there is no such file. */
  public static String find(FileName name) {
    if (name.isWritten()) {
      throw Model.unsupported("reading '" + name.path() + "', which the program has written");
    }
    return contentsOf(name.path());
  }

  public static String read(FileName name) throws FileNotFoundException {
    String text = find(name);
    if (text == null) {
      throw new FileNotFoundException(name.path() + " (No such file or directory)");
    }
    return text;
  }
}
