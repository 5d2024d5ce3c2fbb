package doxa.io;

import doxa.lang.Model;
import doxa.window.Inert;

/** It is inert, so that names are in the state only if the program reads some file. */
@Inert
public final class FileName {
  /** The last parts of the names that have been written to, each between slashes. */
  private static String written;

  private String path;

  public FileName(String path) {
    this.path = path;
  }

  public String path() {
    return path;
  }

  public String last() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public void noteWritten() {
    if (!Model.isOpaque(path) && !isWritten()) {
      written = (written == null ? "/" : written) + last() + "/";
    }
  }

  boolean isWritten() {
    return written != null && written.contains("/" + last() + "/");
  }
}
