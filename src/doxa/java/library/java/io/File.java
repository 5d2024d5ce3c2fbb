package java.io;

import doxa.lang.Model;

/** It can only be written to, or handed to a window as the name of a picture. */
public class File implements Serializable {
  public static final String separator = "/";

  public File(String path) {}

  public File(String folder, String name) {}

  public File(File folder, String name) {}

  public boolean equals(Object other) {
    throw Model.unsupported("File.equals");
  }

  public int hashCode() {
    throw Model.unsupported("File.hashCode");
  }

  public String toString() {
    return Model.opaque("<file>");
  }
}
