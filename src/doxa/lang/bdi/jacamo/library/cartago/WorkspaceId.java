package cartago;

/** There is one for each workspace. Its hash code is as arbitrary as that of CArtAgO's UUID. */
public class WorkspaceId {
  private final String path;

  public WorkspaceId(String path) {
    this.path = path;
  }

  public String getName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public String getFullName() {
    return path;
  }

  @Override
  public String toString() {
    return getName();
  }
}
