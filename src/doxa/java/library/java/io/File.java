package java.io;

import doxa.io.Disk;
import doxa.io.FileName;
import doxa.lang.Model;

public class File implements Serializable {
  public static final String separator = "/";

  private final FileName name;

  public File(String path) {
    name = new FileName(path);
  }

  public File(String folder, String name) {
    this(folder == null ? name : folder + "/" + name);
  }

  public File(File folder, String name) {
    this(folder == null ? null : folder.name.path(), name);
  }

  public final FileName name$() {
    return name;
  }

  public boolean exists() {
    return Disk.find(name) != null;
  }

  public boolean isFile() {
    return exists();
  }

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
