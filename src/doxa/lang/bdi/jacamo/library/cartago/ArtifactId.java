package cartago;

/** There is one for each artifact. Its hash code is as arbitrary as that of CArtAgO's UUID. */
public class ArtifactId {
  private final String name;
  private final String type;
  private final AgentId creator;

  public ArtifactId(String name, String type, AgentId creator) {
    this.name = name;
    this.type = type;
    this.creator = creator;
  }

  public String getName() {
    return name;
  }

  public String getArtifactType() {
    return type;
  }

  public AgentId getCreatorId() {
    return creator;
  }

  public WorkspaceId getWorkspaceId() {
    return creator.getWorkspaceId();
  }

  @Override
  public String toString() {
    return name;
  }
}
